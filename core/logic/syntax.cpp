#include "logic/syntax.h"

#include <utility>

namespace triplelab {
namespace {

// A token stands before any other that it starts with.
constexpr std::string_view kNot = "¬ ! ~ - − \\+ not";
constexpr std::string_view kAnd = "∧ && & ^ /\\ and";
constexpr std::string_view kOr = "∨ || | \\/ or";
constexpr std::string_view kBothWays = "⇔ ⟺ ↔ ≡ <==> <=> <-> iff";
constexpr std::string_view kImplies = "⇒ ⟹ → ==> => --> -> –> —> implies";
constexpr std::string_view kFollowsFrom = "⇐ ← <= <- :-";
constexpr std::string_view kUnequal = "≠ != <> \\== \\=";
constexpr std::string_view kForAll = "∀ forall";
constexpr std::string_view kExists = "∃ exists";

// A line may break before or after a connective.
bool acceptConnective(Scanner& scanner, std::string_view tokens) {
  Scanner ahead = scanner;
  ahead.skipBlank();
  if (!ahead.acceptOneOf(tokens)) return false;
  ahead.skipBlank();
  scanner = ahead;
  return true;
}

// At the start of a line this would be a rule of its own, so the line may break only after it.
bool acceptBackwardArrow(Scanner& scanner) {
  Scanner ahead = scanner;
  ahead.skipSpaces();
  if (!ahead.acceptOneOf(kFollowsFrom)) return false;
  ahead.skipBlank();
  scanner = ahead;
  return true;
}

// A name with no bracket or comma to end it.
WrittenName parseBareName(Scanner& scanner, std::string_view what) {
  scanner.skipSpaces();
  const Scanner start = scanner;
  if (scanner.atQuote()) return {start, scanner.label("", what), WrittenName::Mark::Quoted};
  const auto mark = scanner.accept("?") ? WrittenName::Mark::Variable : WrittenName::Mark::None;
  const Scanner letters = scanner;
  if (scanner.word().empty()) scanner.unexpected(what);
  while (scanner.acceptOneOf(kVariableMarks)) {
  }
  return {start, std::string(scanner.textSince(letters)), mark};
}

bool startsComparison(Scanner scanner) {
  Scanner letters = scanner;
  letters.accept("?");
  if (!scanner.atQuote() && letters.word().empty()) return false;
  parseBareName(scanner, "a variable's name");
  scanner.skipSpaces();
  return scanner.acceptOneOf(kUnequal) || (!scanner.acceptOneOf(kImplies) && scanner.accept("="));
}

// "∀x, y:" or "∀x ∀y"
std::vector<WrittenName> parseQuantifiers(Scanner& scanner, std::string_view quantifier) {
  std::vector<WrittenName> names;
  while (acceptConnective(scanner, quantifier) || (!names.empty() && scanner.accept(","))) {
    if (names.size() == kMaxVariables)
      fail(ErrorCode::TooLarge, scanner.where(), "the limit is ", kMaxVariables, " variables.");
    names.push_back(parseBareName(scanner, "a variable"));
    scanner.skipSpaces();
  }
  if (!names.empty() && acceptConnective(scanner, "∈")) scanner.word();
  if (!names.empty()) acceptConnective(scanner, ": . ,");
  scanner.skipBlank();
  return names;
}

Sentence negated(Sentence sentence) {
  Sentence negation{Sentence::Kind::Not, {}, {}};
  negation.parts.push_back(std::move(sentence));
  return negation;
}

class SentenceParser {
 public:
  explicit SentenceParser(Scanner& scanner) : scanner_(scanner) {}

  // After a conclusion, the next line could as well be a statement of its own.
  void refuseCommasAtLineEnds() { commasJoinLines_ = false; }

  Sentence parse(int depth = 0) { return parseJunction(Sentence::Kind::Or, depth); }

 private:
  Sentence parseJunction(Sentence::Kind kind, int depth) {
    const bool isOr = kind == Sentence::Kind::Or;
    Sentence junction{kind, {}, {}};
    do {
      junction.parts.push_back(isOr ? parseJunction(Sentence::Kind::And, depth) : parseOperand(depth));
    } while (isOr ? acceptConnective(scanner_, kOr) : acceptConnective(scanner_, kAnd) || acceptComma());
    if (junction.parts.size() > 1) return junction;
    return std::move(junction.parts.front());
  }

  bool acceptComma() {
    Scanner ahead = scanner_;
    ahead.skipSpaces();
    if (!ahead.accept(",")) return false;
    ahead.skipSpaces();
    if (ahead.atLineEnd() && !commasJoinLines_)
      scanner_.reject(
          "a comma ends this line. Write \"and\" if the conclusion goes on, and otherwise leave it out.");
    ahead.skipBlank();
    scanner_ = ahead;
    return true;
  }

  Sentence parseOperand(int depth) {
    scanner_.skipSpaces();
    if (depth > kMaxNesting) {
      fail(ErrorCode::TooLarge, scanner_.where(), "brackets and negations nest more than ", kMaxNesting,
           " deep, which is the limit.");
    }
    if (acceptNegation(scanner_)) return negated(parseOperand(depth + 1));
    if (scanner_.accept("(")) {
      scanner_.skipBlank();
      Sentence inner = parse(depth + 1);
      if (!acceptClosing())
        scanner_.unexpected("\")\", \"and\" or \"or\" (an arrow cannot stand inside brackets)");
      return inner;
    }
    if (Scanner(scanner_).acceptOneOf(kExists) || Scanner(scanner_).acceptOneOf(kForAll)) {
      scanner_.reject("a quantifier can stand only at the start: ∀ in a rule, and ∃ in a query.");
    }
    if (++atoms_ > kMaxAtoms)
      fail(ErrorCode::TooLarge, scanner_.where(), "this has more than ", kMaxAtoms,
           " atoms, which is the limit.");
    if (startsComparison(scanner_)) return parseComparison();
    return acceptFalse() ? Sentence{} : parseAtom();
  }

  bool acceptClosing() {
    Scanner ahead = scanner_;
    ahead.skipBlank();
    scanner_.skipSpaces();
    if (!ahead.accept(")")) return false;
    scanner_ = ahead;
    return true;
  }

  bool acceptFalse() {
    Scanner ahead = scanner_;
    if (!ahead.accept("⊥") && (nearestName(ahead.word(), std::vector<std::string>{"false"}).edits > 0 ||
                               ahead.rest().starts_with('(')))
      return false;
    scanner_ = ahead;
    return true;
  }

  Sentence parseComparison() {
    Sentence equality{Sentence::Kind::Equality, {parseBareName(scanner_, "a name")}, {}};
    scanner_.skipSpaces();
    const bool equal = scanner_.acceptOneOf("== =");
    if (!equal) scanner_.acceptOneOf(kUnequal);
    equality.names.push_back(parseBareName(scanner_, "a variable or an entity to compare with"));
    return equal ? equality : negated(equality);
  }

  Sentence parseAtom() {
    if (scanner_.atLineEnd() || continuesSentence(scanner_))
      scanner_.unexpected("an atom such as likes(x, y)");
    Sentence atom{Sentence::Kind::Atom, std::vector(3, parseRelation(scanner_)), {}};
    parseArguments(scanner_, atom.names[2], atom.names[0], atom.names[1]);
    for (WrittenName& name : std::span(atom.names).first(2)) {
      if (name.mark == WrittenName::Mark::Quoted || name.text.front() != '?') continue;
      Scanner reader = name.at;
      const WrittenName variable = parseBareName(reader, "a variable's name");
      if (variable.text.size() + 1 != name.text.size())
        reader.unexpected("only letters and digits in a variable's name");
      name = variable;
    }
    return atom;
  }

  Scanner& scanner_;
  int atoms_ = 0;
  bool commasJoinLines_ = true;
};

// Whether the bracket that comes next holds an arrow, and so the whole rule.
bool bracketsHoldArrow(Scanner scanner) {
  if (!scanner.accept("(")) return false;
  scanner.skipBlank();
  SentenceParser(scanner).parse();
  scanner.skipBlank();
  return !scanner.accept(")");
}

void readName(Scanner& scanner, std::string_view stops, std::string_view what, WrittenName& name) {
  scanner.skipSpaces();
  name.at = scanner;
  name.mark = scanner.atQuote() ? WrittenName::Mark::Quoted : WrittenName::Mark::None;
  name.text = scanner.label(stops, what);
}

}  // namespace

bool looksLikeVariable(std::string_view name) {
  const bool isItalic =
      name.size() >= 4 && name.starts_with("\xF0\x9D") && (name[2] == '\x90' || name[2] == '\x91');
  if (!isItalic && (name.empty() || (name[0] | 0x20) < 'a' || (name[0] | 0x20) > 'z')) return false;
  Scanner marks(name);
  marks.skip(isItalic ? 4 : 1);
  while (marks.acceptOneOf("0 1 2 3 4 5 6 7 8 9") || marks.acceptOneOf(kVariableMarks)) {
  }
  return marks.atEnd();
}

bool acceptNegation(Scanner& scanner) { return scanner.acceptOneOf(kNot); }

WrittenName parseRelation(Scanner& scanner) {
  WrittenName relation{scanner, ""};
  readName(scanner, "(), \t", "a fact such as likes(ann, bob)", relation);
  return relation;
}

void parseArguments(Scanner& scanner, const WrittenName& relation, WrittenName& head, WrittenName& tail) {
  scanner.skipSpaces();
  if (!scanner.accept("("))
    relation.at.reject("expected a relation and its bracket, as in likes(ann, bob), but ",
                       quote(relation.text), " has no \"(\" after it.");
  readName(scanner, "(),", "the head of the fact", head);
  scanner.expect(",", "between head and tail");
  readName(scanner, "(),", "the tail of the fact", tail);
  scanner.expect(")", "after the tail (a label with commas or brackets goes in double quotes)");
}

bool opensSentence(Scanner scanner) {
  scanner.skipSpaces();
  Scanner afterWord = scanner;
  const std::string_view word = afterWord.word();
  if (!word.empty() && afterWord.rest().starts_with('(')) return false;
  return startsComparison(scanner) || scanner.accept("(") || scanner.acceptOneOf(kForAll) ||
         scanner.acceptOneOf(kExists) || acceptNegation(scanner) || scanner.accept(":-");
}

bool continuesSentence(Scanner scanner) {
  if (acceptBackwardArrow(scanner)) return true;
  scanner.skipBlank();
  Scanner afterWord = scanner;
  // As in a list of facts, where even "or" could name a relation.
  if (!afterWord.word().empty() && afterWord.rest().starts_with('(')) return false;
  for (const std::string_view tokens : {kAnd, kOr, kBothWays, kImplies}) {
    if (scanner.acceptOneOf(tokens)) return true;
  }
  return false;
}

WrittenRule parseRule(Scanner& scanner) {
  WrittenRule rule{scanner, parseQuantifiers(scanner, kForAll), {}, {}};
  const bool bracketed = bracketsHoldArrow(scanner);
  if (bracketed) acceptConnective(scanner, "(");
  SentenceParser parser(scanner);
  const bool forbidsAlone = acceptConnective(scanner, ":-");
  rule.premise = parser.parse();
  rule.bothWays = !forbidsAlone && acceptConnective(scanner, kBothWays);
  const bool backwards = !forbidsAlone && !rule.bothWays && acceptBackwardArrow(scanner);
  if (rule.bothWays || backwards || (!forbidsAlone && acceptConnective(scanner, kImplies))) {
    if (!backwards) parser.refuseCommasAtLineEnds();
    rule.conclusion = parser.parse();
  } else if (!rule.declared.empty() && rule.premise.kind == Sentence::Kind::Not) {
    rule.premise = Sentence(rule.premise.parts.front());
  } else if (!forbidsAlone) {
    scanner.skipSpaces();
    scanner.unexpected("\"=>\" and a conclusion, as in likes(x, y) => likes(y, x)");
  }
  if (backwards) std::swap(rule.premise, rule.conclusion);
  if (bracketed) {
    scanner.skipBlank();
    scanner.expect(")", "at the end of the rule");
  }
  scanner.skipSpaces();
  if (continuesSentence(scanner)) scanner.reject("a rule has only one arrow.");
  if (!scanner.acceptOneOf("; .") && !scanner.atLineEnd())
    scanner.unexpected(R"("and", "or" or the end of the rule)");
  return rule;
}

std::vector<WrittenRule> parseRules(Scanner scanner) {
  std::vector<WrittenRule> rules;
  for (scanner.skipBlank(); !scanner.atEnd(); scanner.skipBlank()) {
    if (rules.size() == kMaxRules)
      fail(ErrorCode::TooLarge, scanner.where(), "the limit is ", kMaxRules, " rules.");
    rules.push_back(parseRule(scanner));
  }
  return rules;
}

WrittenQuery parseQuery(Scanner scanner) {
  acceptConnective(scanner, "?-");
  scanner.skipBlank();
  WrittenQuery query{scanner, parseQuantifiers(scanner, kExists), SentenceParser(scanner).parse()};
  acceptConnective(scanner, ". ? ;");
  scanner.skipBlank();
  if (!scanner.atEnd()) scanner.unexpected(R"("and", "or" or the end of the query)");
  return query;
}

}  // namespace triplelab
