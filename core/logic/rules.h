#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graph/fact.h"
#include "graph/vocabulary.h"
#include "logic/parser.h"
#include "logic/patterns.h"

namespace triplelab {

constexpr int kMaxClauses = 256;

// An entity for each variable.
using Assignment = std::array<Id, kMaxVariables>;

struct Term {
  Id id = 0;
  bool isVariable = false;

  Id in(const Assignment& assignment) const { return isVariable ? assignment[id] : id; }
  bool operator==(const Term&) const = default;
};

struct Literal {
  static constexpr Id kEquality = -1;

  Term head;
  Id relation = kEquality;
  Term tail;
  bool negated = false;

  bool isAtom() const { return relation != kEquality; }
  // Whether it asks for a fact to be there, or to be absent.
  bool needsFact() const { return isAtom() && !negated; }
  bool forbidsFact() const { return isAtom() && negated; }
  Fact in(const Assignment& assignment) const { return {head.in(assignment), relation, tail.in(assignment)}; }
};

// All of its literals hold.
using Clause = std::vector<Literal>;
// At least one of its clauses holds.
using Condition = std::vector<Clause>;

// The facts that the clause needs.
std::vector<Fact> factsOf(const Clause& clause, const Assignment& assignment);

struct Rule {
  // A rule with positive premises derives its plain conclusions, and forbids its negated ones.
  enum class Use : uint8_t { Derives, Forbids, CheckOnly };

  std::string text;
  std::vector<std::string> variables;
  Condition premise;
  // The ways in which the conclusion can fail.
  Condition violation;
  Use use = Use::CheckOnly;
  // Why it is check-only.
  const char* reason = nullptr;

  // What it derives, as literals that need a fact.
  Clause conclusions() const;
};

// A rule as it was written. With ⇔ it makes two.
struct Statement {
  std::string text;
  Range rules;
  // If it has a pattern's shape; the relations then stand in the order of its digits.
  std::optional<Pattern> pattern;
  std::vector<Id> relations;
};

struct ConjunctiveQuery {
  std::string text;
  // Those that are asked for come first.
  std::vector<std::string> variables;
  int asked = 0;
  Condition condition;
};

// Rules whose names have been looked up. Errors give the line and column.
class RuleSet {
 public:
  // A relation that the graph lacks must be some rule's conclusion, unless the graph has none at all.
  RuleSet(std::span<const RuleText> texts, const Vocabulary& entities, const Vocabulary& relations);

  // The graph's, and then those that only the rules have.
  const Vocabulary& relations() const { return relations_; }
  std::span<const Rule> rules() const { return rules_; }
  std::span<const Statement> statements() const { return statements_; }

 private:
  Vocabulary relations_;
  std::vector<Rule> rules_;
  std::vector<Statement> statements_;
};

ConjunctiveQuery readQuery(std::string_view text, const Vocabulary& entities, const Vocabulary& relations);

}  // namespace triplelab
