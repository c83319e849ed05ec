#include "logic/parser.h"

#include "base/error.h"

namespace triplelab {
namespace {

// Gives a position to the errors of code that knows nothing about text.
template <class Action>
void at(const Scanner& position, const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    fail(error.code() == ErrorCode::TooLarge ? error.code() : ErrorCode::InvalidData, position.where(),
         error.what());
  }
}

}  // namespace

bool Parser::advance(const Deadline& deadline) {
  constexpr int kStatementsBetweenClockReads = 1024;
  for (int statements = 1;; ++statements) {
    scanner_.skipBlank();
    if (scanner_.atEnd()) return true;
    if (scanner_.accept("[")) {
      readHeading();
    } else {
      readFact();
    }
    if (statements % kStatementsBetweenClockReads == 0 && deadline.passed()) return false;
  }
}

void Parser::readHeading() {
  const Scanner start = scanner_;
  const std::string name = scanner_.label("]", "the name of a part");
  scanner_.expect("]", "after the name of the part");
  at(start, [&] { part_ = partNamed(name); });
}

void Parser::readFact() {
  const Scanner start = scanner_;
  const std::string relation = scanner_.label("(), \t", "a fact such as likes(ann, bob)");
  scanner_.expect("(", "after the relation, as in likes(ann, bob)");
  const std::string head = scanner_.label("(),", "the head of the fact");
  scanner_.expect(",", "between head and tail");
  const std::string tail = scanner_.label("(),", "the tail of the fact");
  scanner_.expect(")", "after the tail (a label with commas or brackets goes in double quotes)");
  at(start, [&] { builder_.add(head, relation, tail, part_); });
  scanner_.skipSpaces();
  static_cast<void>(scanner_.accept(",") || scanner_.accept(";") || scanner_.accept("."));
}

}  // namespace triplelab
