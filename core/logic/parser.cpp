#include "logic/parser.h"

#include <utility>

#include "base/error.h"

namespace triplelab {
namespace {

bool isBareVariable(const WrittenName& name) {
  return name.mark == WrittenName::Mark::None && looksLikeVariable(name.text);
}

Part partOfDenial(std::optional<Part> part) {
  if (part == Part::Valid) return Part::ValidFalse;
  if (part == Part::Test) return Part::TestFalse;
  if (part.value_or(Part::Train) == Part::Train) return Part::False;
  fail(ErrorCode::InvalidData, "a fact among the ", nameOf(part.value_or(Part::False)),
       " ones cannot be negated.");
}

}  // namespace

bool Parser::advance(const Deadline& deadline) {
  for (Pacer pacer(deadline); pacer.step();) {
    scanner_.skipBlank();
    if (scanner_.atEnd()) return true;
    const Scanner start = scanner_;
    if (scanner_.accept("[")) {
      readHeading();
    } else if (readFacts()) {
      addFacts();
    } else {
      scanner_ = start;
      readRule();
    }
  }
  return false;
}

void Parser::readHeading() {
  const Scanner start = scanner_;
  const std::string name = scanner_.label("]", "the name of a part");
  scanner_.expect("]", "after the name of the part");
  part_ = start.blame([&] { return partNamed(name); });
}

// Facts with commas between them look like a rule's premises until an arrow fails to come. Returns false if
// one does, or anything else that only a rule can hold.
bool Parser::readFacts() {
  std::optional<Scanner> comma;
  facts_.clear();
  do {
    const bool denied = acceptNegation(scanner_);
    if (opensSentence(scanner_)) return false;
    WrittenFact& fact =
        facts_.emplace_back(WrittenFact{parseRelation(scanner_), {scanner_, ""}, {scanner_, ""}, denied});
    parseArguments(scanner_, fact.relation, fact.head, fact.tail);
    if (continuesSentence(scanner_)) return false;
    scanner_.skipSpaces();
    if (scanner_.accept(";") || scanner_.accept(".") || !scanner_.accept(",")) break;
    scanner_.skipSpaces();
    if (scanner_.atLineEnd() && (isBareVariable(fact.head) || isBareVariable(fact.tail))) comma = scanner_;
  } while (!scanner_.atLineEnd() && !scanner_.rest().starts_with('[') && facts_.size() <= kMaxAtoms);
  doubtfulComma_ = comma;
  return true;
}

void Parser::addFacts() {
  for (const WrittenFact& fact : facts_) {
    const auto isUnknown = [](const WrittenName& name) {
      return isBareVariable(name) && name.text.size() == 1 && name.text[0] >= 'x';
    };
    if (isUnknown(fact.head) && isUnknown(fact.tail) && !std::exchange(notedVariables_, true)) {
      builder_.note(concat(fact.relation.at.where(),
                           "there is no arrow, so this is a fact about entities named ", fact.head.text,
                           " and ", fact.tail.text, ", and not a rule."));
    }
    for (const WrittenName* name : {&fact.head, &fact.tail}) {
      if (name->mark == WrittenName::Mark::None && name->text.size() > 1 && name->text.starts_with('?'))
        name->at.reject(quote(name->text),
                        " is a variable, but this line has no arrow to make it a rule. Join the lines of a "
                        "rule with \"and\".");
    }
    fact.relation.at.blame([&] {
      builder_.add(fact.head.text, fact.relation.text, fact.tail.text,
                   fact.denied ? partOfDenial(part_) : part_);
    });
  }
}

void Parser::readRule() {
  if (doubtfulComma_)
    doubtfulComma_->reject(
        "a comma ends this line, and a rule comes next. Write \"and\" if the line is part of the rule, and "
        "otherwise leave the comma out.");
  builder_.noteRules();
  if (rules_.size() == kMaxRules)
    fail(ErrorCode::TooLarge, scanner_.where(), "the limit is ", kMaxRules, " rules.");
  const Place origin = scanner_.place();
  const Scanner start = parseRule(scanner_).at;
  rules_.push_back({std::string(scanner_.textSince(start)), origin});
}

}  // namespace triplelab
