#include "logic/closure.h"

#include <algorithm>

namespace triplelab {
namespace {

// Leaves without a premise the rules that the closed graph cannot contradict, which spares their joins.
std::vector<Rule> constraintsOf(std::span<const Rule> rules, const KnowledgeGraph& graph) {
  const bool deniesAny = !graph.facts(Part::False).empty() || !graph.facts(Part::ValidFalse).empty() ||
                         !graph.facts(Part::TestFalse).empty();
  std::vector<Rule> constraints(rules.begin(), rules.end());
  for (Rule& rule : constraints) {
    const bool onlyDerives = rule.conclusions().size() == rule.violation.size();
    if (rule.use == Rule::Use::CheckOnly || (onlyDerives && !deniesAny)) rule.premise.clear();
  }
  return constraints;
}

}  // namespace

Closure::Closure(Evidence& evidence, std::span<const Rule> rules, Limits limits)
    : evidence_(evidence),
      rules_(rules),
      limits_(limits),
      constraints_(constraintsOf(rules, evidence.graph())),
      check_(evidence, constraints_, limits.examples) {}

bool Closure::advance(const Deadline& deadline) {
  Pacer pacer(deadline);
  return run(pacer);
}

void Closure::plan() {
  const FactStore& facts = evidence_.facts();
  for (const Rule& rule : rules_) {
    if (rule.use != Rule::Use::Derives) continue;
    for (const Clause& clause : rule.premise) {
      const auto application = [&](const Literal* seed) {
        return Application{&rule, &clause, rule.conclusions(),
                           Join(facts, clause, countOf(rule.variables), seed)};
      };
      openings_.push_back(application(nullptr));
      for (const Literal& literal : clause) {
        if (!literal.isAtom()) continue;
        triggers_.resize(std::max<size_t>(triggers_.size(), literal.relation + 1));
        triggers_[literal.relation].push_back(application(&literal));
      }
    }
  }
  stated_ = fact_ = facts.size();
}

// An opening finds at least what follows from the stated facts. All else has a newest derived premise, and
// is found when that one has its turn.
bool Closure::run(Pacer& pacer) {
  if (!evidence_.load(pacer)) return false;
  if (!stated_) plan();
  for (; application_ < openings_.size(); ++application_) {
    if (!apply(openings_[application_], pacer)) return false;
  }
  if (!openings_.empty()) application_ = 0;
  openings_.clear();
  for (; fact_ < evidence_.facts().size(); ++fact_, application_ = 0) {
    const Fact fact = evidence_.facts()[fact_];
    if (fact.relation >= countOf(triggers_)) continue;
    for (std::vector<Application>& triggers = triggers_[fact.relation]; application_ < triggers.size();
         ++application_) {
      if (!isMidway_) triggers[application_].join.restartFrom(fact);
      if (!apply(triggers[application_], pacer)) return false;
    }
  }
  return check_.run(pacer);
}

bool Closure::apply(Application& application, Pacer& pacer) {
  Search search = Search::Found;
  while ((search = application.join.next(pacer)) == Search::Found) {
    const Assignment& assignment = application.join.assignment();
    for (const Literal& conclusion : application.conclusions) {
      if (!evidence_.facts().add(conclusion.in(assignment))) continue;
      if (derivedCount() > limits_.facts) {
        fail(ErrorCode::TooLarge, "The rules derive more than ", limits_.facts,
             " facts, which is the limit. The last came from ", application.rule->text, ".");
      }
      if (derivedCount() > limits_.proofs) continue;
      provedBy_.push_back(application.rule);
      for (const Fact& premise : factsOf(*application.clause, assignment)) premises_.items.push_back(premise);
      premises_.endList();
    }
  }
  isMidway_ = search == Search::Paused;
  return !isMidway_;
}

std::optional<int> Closure::numberOf(const Fact& fact) const {
  const int number = evidence_.facts().find(fact) - stated_.value_or(0);
  return number >= 0 ? std::optional(number) : std::nullopt;
}

}  // namespace triplelab
