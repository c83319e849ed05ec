#include "logic/rule_check.h"

#include <algorithm>

namespace triplelab {

bool RuleCheck::advance(const Deadline& deadline) {
  Pacer pacer(deadline);
  return run(pacer);
}

bool RuleCheck::run(Pacer& pacer) {
  if (!evidence_.load(pacer)) return false;
  for (; rule_ < rules_.size(); ++rule_, instances_.reset()) {
    const Rule& rule = rules_[rule_];
    Solutions& instances = instances_
                               ? *instances_
                               : instances_.emplace(evidence_.facts(), rule.premise, countOf(rule.variables));
    for (Search search; (search = instances.next(pacer)) != Search::Done;) {
      if (search == Search::Paused) return false;
      judge(instances);
    }
  }
  return true;
}

void RuleCheck::judge(const Solutions& instance) {
  const Assignment& assignment = instance.assignment();
  const auto isSettled = [&](const Literal& literal) {
    return literal.forbidsFact() ? evidence_.statesFalse(literal.in(assignment))
                                 : evidence_.facts().holds(literal, assignment);
  };
  const Clause* broken = nullptr;
  bool contradicts = false;
  for (const Clause& clause : rules_[rule_].violation) {
    if (contradicts) break;
    contradicts = std::ranges::all_of(clause, isSettled);
    if (contradicts || (!broken && evidence_.facts().holds(clause, assignment))) broken = &clause;
  }
  RuleReport& report = reports_[rule_];
  ++report.instances;
  if (!broken || ++(contradicts ? report.contradictions : report.missing) > examples_) return;
  Counterexample& example = report.counterexamples.emplace_back(Counterexample{
      assignment, factsOf(instance.clause(), assignment), factsOf(*broken, assignment), {}, contradicts});
  for (const Literal& literal : *broken) {
    if (literal.forbidsFact()) example.absent.push_back(literal.in(assignment));
  }
}

}  // namespace triplelab
