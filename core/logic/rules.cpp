#include "logic/rules.h"

#include <algorithm>

#include "logic/writing.h"

namespace triplelab {
namespace {

using Kind = Sentence::Kind;
using Mark = WrittenName::Mark;

template <class T>
int numberIn(std::vector<T>& met, const T& item) {
  const auto index = static_cast<int>(std::ranges::find(met, item) - met.begin());
  if (index == countOf(met)) met.push_back(item);
  return index;
}

// Gives the names of one rule or query their meaning.
class Scope {
 public:
  Scope(const Vocabulary& entities, const Vocabulary& relations, std::span<const WrittenName> declared,
        const Scanner& at)
      : entities_(entities), relations_(relations), declared_(declared), at_(at) {}

  const std::vector<std::string>& variables() const { return variables_; }
  // From now on there are no new variables.
  void seal() { sealed_ = true; }

  bool isDeclared(const WrittenName& name) const {
    return std::ranges::find(declared_, name.text, &WrittenName::text) != declared_.end();
  }

  bool isVariable(const WrittenName& name) const {
    if (name.mark != Mark::None) return name.mark == Mark::Variable;
    if (isDeclared(name)) return true;
    if (!looksLikeVariable(name.text)) return false;
    if (!entities_.find(name.text)) return true;
    name.at.reject(name.text, " looks like a variable, but is also an entity of this graph. Write ?",
                   name.text, " for a variable, or \"", name.text, "\" for the entity.");
  }

  Term termOf(const WrittenName& name) {
    if (!isVariable(name)) return {entityOf(name), false};
    const int known = countOf(variables_);
    const int index = numberIn(variables_, name.text);
    const NearestName twin = nearestName(name.text, std::span(variables_).first(known));
    if (index == known && twin.edits == 0)
      name.at.reject(name.text, " and ", twin.name,
                     " would be different variables. Use one spelling, or two letters.");
    if (index == known && sealed_)
      name.at.reject(
          "the variable ", name.text,
          " stands on only one side of the arrow. A conclusion can use only the premise's variables.");
    if (index == kMaxVariables)
      fail(ErrorCode::TooLarge, name.at.where(), "the limit is ", kMaxVariables, " variables.");
    return {index, true};
  }

  std::string write(const Sentence& sentence) const {
    return writeSentence(sentence, [&](const WrittenName& name, bool isRelation) {
      if (isRelation) return name.mark == Mark::Quoted ? writeEntity(name.text) : writeRelation(name.text);
      return isVariable(name) ? writeVariable(name.text, entities_) : writeEntity(name.text);
    });
  }

  // In disjunctive normal form.
  Condition conditionOf(const Sentence& sentence, bool negated = false) {
    if (sentence.kind == Kind::Not) return conditionOf(sentence.parts.front(), !negated);
    if (sentence.kind == Kind::False) return Condition(negated ? 1 : 0);
    if (sentence.parts.empty()) return {{literalOf(sentence, negated)}};
    const bool all = (sentence.kind == Kind::And) != negated;
    Condition whole(all ? 1 : 0);
    for (const Sentence& part : sentence.parts) {
      const Condition more = conditionOf(part, negated);
      if ((all ? whole.size() * more.size() : whole.size() + more.size()) > kMaxClauses) {
        fail(ErrorCode::TooLarge, at_.where(), "multiplied out, this has more than ", kMaxClauses,
             " cases, which is the limit. Write it as several rules.");
      }
      if (all) {
        whole = product(whole, more);
      } else {
        whole.insert(whole.end(), more.begin(), more.end());
      }
    }
    return whole;
  }

 private:
  static Condition product(const Condition& left, const Condition& right) {
    Condition both;
    for (const Clause& first : left) {
      for (const Clause& second : right) {
        Clause& joined = both.emplace_back(first);
        joined.insert(joined.end(), second.begin(), second.end());
      }
    }
    return both;
  }

  Id entityOf(const WrittenName& name) const {
    try {
      return entities_.idOf(name.text);
    } catch (const Error& error) {
      fail(error.code(), name.at.where(), error.what(),
           name.mark == Mark::Quoted ? "" : " A variable is one letter, such as x or y2, or starts with ?.");
    }
  }

  Literal literalOf(const Sentence& atom, bool negated) {
    Literal literal{termOf(atom.names[0]), Literal::kEquality, termOf(atom.names[1]), negated};
    if (atom.kind == Kind::Atom)
      literal.relation = atom.names[2].at.blame([&] { return relations_.idOf(atom.names[2].text); });
    return literal;
  }

  const Vocabulary& entities_;
  const Vocabulary& relations_;
  std::span<const WrittenName> declared_;
  const Scanner& at_;
  std::vector<std::string> variables_;
  bool sealed_ = false;
};

// Short names and numbered ones differ by a letter on purpose.
void refuseMisspelling(const WrittenName& name, const Vocabulary& known) {
  constexpr int kMostCompared = 2000;
  if (known.size() > kMostCompared) return;
  const NearestName nearest = nearestName(name.text, known.labels());
  const bool isNumbered = name.text.find_first_of("0123456789") != std::string::npos;
  if (name.text.size() < 2 || nearest.edits > (name.text.size() > 4 && !isNumbered ? 1U : 0U)) return;
  fail(ErrorCode::UnknownLabel, name.at.where(), "The graph has no relation ", quote(name.text),
       ". Did you mean ", quote(nearest.name), "? If it is a new one, put it in double quotes.");
}

// Adds the relations of the atoms under an even number of negations or, if none is known, of all.
void declareRelations(const Sentence& sentence, const Vocabulary& known, Vocabulary& relations,
                      bool negated = false) {
  if (sentence.kind == Kind::Atom && (known.size() == 0 || !negated)) {
    const WrittenName& name = sentence.names[2];
    if (name.mark == Mark::None && !known.find(name.text)) refuseMisspelling(name, known);
    name.at.blame([&] { return relations.add(name.text); });
  }
  for (const Sentence& part : sentence.parts)
    declareRelations(part, known, relations, negated != (sentence.kind == Kind::Not));
}

bool isDerivable(const Clause& violation) { return violation.size() == 1 && violation.front().forbidsFact(); }

void classify(Rule& rule) {
  const auto asksForAbsence = [](const Clause& clause) {
    return std::ranges::any_of(clause, &Literal::forbidsFact);
  };
  const auto leavesChoice = [&](const Clause& clause) {
    return asksForAbsence(clause) && !isDerivable(clause);
  };
  if (std::ranges::any_of(rule.premise, asksForAbsence)) {
    rule.reason = "Its premise has a negation, which a fact derived later could undo.";
  } else if (std::ranges::any_of(rule.violation, leavesChoice)) {
    rule.reason = "Its conclusion leaves a choice, so it does not say which fact to add.";
  } else {
    rule.use = std::ranges::any_of(rule.violation, isDerivable) ? Rule::Use::Derives : Rule::Use::Forbids;
  }
}

Rule ruleOf(const Sentence& premise, const Sentence& conclusion, Scope scope) {
  Rule rule;
  rule.premise = scope.conditionOf(premise);
  scope.seal();
  rule.violation = scope.conditionOf(conclusion, true);
  rule.variables = scope.variables();
  rule.text = concat(scope.write(premise), " ⇒ ", scope.write(conclusion));
  classify(rule);
  return rule;
}

void recognise(const WrittenRule& written, const Scope& scope, const Vocabulary& relations,
               Statement& statement) {
  std::vector<std::string> variables;
  const NameWriter anonymous = [&](const WrittenName& name, bool isRelation) {
    if (isRelation) return concat(1 + numberIn(statement.relations, relations.idOf(name.text)));
    const int index = scope.isVariable(name) ? numberIn(variables, name.text) : 3;
    return std::string(1, "xyz-"[std::min(index, 3)]);
  };
  std::string shape = writeSentence(written.premise, anonymous);
  shape += concat(written.bothWays ? " ⇔ " : " ⇒ ", writeSentence(written.conclusion, anonymous));
  for (const PatternType& type : kPatterns) {
    if (type.shape == (shape == "1(x, y) ⇔ 1(y, x)" ? typeOf(Pattern::Symmetry).shape : shape))
      statement.pattern = type.pattern;
  }
}

}  // namespace

std::vector<Fact> factsOf(const Clause& clause, const Assignment& assignment) {
  std::vector<Fact> facts;
  for (const Literal& literal : clause) {
    if (literal.needsFact()) facts.push_back(literal.in(assignment));
  }
  return facts;
}

Clause Rule::conclusions() const {
  Clause derived;
  for (const Clause& clause : violation) {
    if (use == Use::Derives && isDerivable(clause)) derived.emplace_back(clause.front()).negated = false;
  }
  return derived;
}

RuleSet::RuleSet(std::span<const RuleText> texts, const Vocabulary& entities, const Vocabulary& relations)
    : relations_(relations) {
  std::vector<WrittenRule> all;
  for (const RuleText& text : texts) {
    for (WrittenRule& written : parseRules(Scanner(text.text, text.origin)))
      all.push_back(std::move(written));
    if (all.size() > kMaxRules)
      fail(ErrorCode::TooLarge, "There are more than ", kMaxRules, " rules, which is the limit.");
  }
  const bool open = relations.size() == 0;
  for (const WrittenRule& written : all) {
    if (open || written.bothWays) declareRelations(written.premise, relations, relations_);
    declareRelations(written.conclusion, relations, relations_);
  }
  for (const WrittenRule& written : all) {
    const Scope scope(entities, relations_, written.declared, written.at);
    Statement& statement = statements_.emplace_back();
    statement.rules.begin = countOf(rules_);
    rules_.push_back(ruleOf(written.premise, written.conclusion, scope));
    if (written.bothWays) rules_.push_back(ruleOf(written.conclusion, written.premise, scope));
    statement.rules.end = countOf(rules_);
    statement.text = concat(scope.write(written.premise), written.bothWays ? " ⇔ " : " ⇒ ",
                            scope.write(written.conclusion));
    recognise(written, scope, relations_, statement);
  }
}

ConjunctiveQuery readQuery(std::string_view text, const Vocabulary& entities, const Vocabulary& relations) {
  const WrittenQuery written = parseQuery(Scanner(text));
  Scope scope(entities, relations, written.hidden, written.at);
  writeSentence(written.condition, [&](const WrittenName& name, bool isRelation) {
    if (!isRelation && !scope.isDeclared(name)) scope.termOf(name);
    return std::string();
  });
  ConjunctiveQuery query;
  query.asked = countOf(scope.variables());
  query.condition = scope.conditionOf(written.condition);
  query.variables = scope.variables();
  for (const WrittenName& name : written.hidden) {
    if (std::ranges::find(query.variables, name.text) == query.variables.end())
      name.at.reject("the query never uses ", name.text, ".");
  }
  for (const std::string& name : std::span(query.variables).subspan(query.asked))
    query.text += concat("∃", writeVariable(name, entities), " ");
  query.text += scope.write(written.condition);
  return query;
}

}  // namespace triplelab
