#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "logic/scanner.h"

// Rules and queries as they were written, before their names mean anything. docs/rules.md has the grammar.
namespace triplelab {

constexpr int kMaxAtoms = 32;
constexpr int kMaxNesting = 32;
constexpr int kMaxVariables = 16;
constexpr int kMaxRules = 1000;

// What may follow a variable's letter, beside digits.
constexpr std::string_view kVariableMarks = "' ′ ₀ ₁ ₂ ₃ ₄ ₅ ₆ ₇ ₈ ₉";

// One letter, plain or in the italics of formulas, and then perhaps digits or primes.
bool looksLikeVariable(std::string_view name);

struct WrittenName {
  enum class Mark : uint8_t { None, Quoted, Variable };

  Scanner at;
  std::string text;
  Mark mark = Mark::None;
};

struct Sentence {
  enum class Kind : uint8_t { Atom, Equality, False, Not, And, Or };

  Kind kind = Kind::False;
  // Head and tail, and then an atom's relation.
  std::vector<WrittenName> names;
  std::vector<Sentence> parts;
};

struct WrittenRule {
  Scanner at;
  std::vector<WrittenName> declared;  // By ∀.
  Sentence premise;
  Sentence conclusion;
  bool bothWays = false;
};

struct WrittenQuery {
  Scanner at;
  std::vector<WrittenName> hidden;  // By ∃.
  Sentence condition;
};

// These fail with the line and column. The results refer to the scanner's text.
WrittenRule parseRule(Scanner& scanner);
// To the end of the text.
std::vector<WrittenRule> parseRules(Scanner scanner);
WrittenQuery parseQuery(Scanner scanner);

// The pieces that a list of facts shares with a rule.
bool acceptNegation(Scanner& scanner);
WrittenName parseRelation(Scanner& scanner);
// "(head, tail)"
void parseArguments(Scanner& scanner, const WrittenName& relation, WrittenName& head, WrittenName& tail);
// Whether something comes next that only a rule can hold: in place of an atom, or after one.
bool opensSentence(Scanner scanner);
bool continuesSentence(Scanner scanner);

}  // namespace triplelab
