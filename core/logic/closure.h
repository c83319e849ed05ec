#pragma once

#include <optional>
#include <vector>

#include "base/ragged.h"
#include "logic/rule_check.h"

namespace triplelab {

// Adds every fact that follows by the rules that have a closure, and then looks for contradictions.
// The evidence's store gets the derived facts after the stated ones, each after its premises.
class Closure : public Job {
 public:
  struct Limits {
    int facts = kMaxFacts;  // Past this many derived ones, it fails.
    int proofs = 0;         // For the first so many.
    int examples = 0;       // Contradictions for each rule.
  };

  Closure(Evidence& evidence, std::span<const Rule> rules, Limits limits);

  bool advance(const Deadline& deadline) override;
  bool run(Pacer& pacer);

  int derivedCount() const { return stated_ ? evidence_.facts().size() - *stated_ : 0; }
  Fact derived(int i) const { return evidence_.facts()[stated_.value_or(0) + i]; }
  // Which derived fact this is, unless it was stated.
  std::optional<int> numberOf(const Fact& fact) const;

  int proofCount() const { return premises_.size(); }
  const Rule& ruleOf(int i) const { return *provedBy_[i]; }
  std::span<const Fact> premisesOf(int i) const { return premises_[i]; }

  // For each rule: where the closed graph has what it forbids, or it derives what is stated to be false.
  const std::vector<RuleReport>& contradictions() const { return check_.reports(); }

 private:
  // One way to apply a rule: from scratch, or starting from a new fact for one premise.
  struct Application {
    const Rule* rule;
    const Clause* clause;
    Clause conclusions;
    Join join;
  };

  void plan();
  bool apply(Application& application, Pacer& pacer);

  Evidence& evidence_;
  std::span<const Rule> rules_;
  Limits limits_;
  std::optional<int> stated_;

  std::vector<Application> openings_;
  std::vector<std::vector<Application>> triggers_;  // By the new fact's relation.
  int fact_ = 0;
  size_t application_ = 0;
  bool isMidway_ = false;

  std::vector<const Rule*> provedBy_;
  Ragged<Fact> premises_;
  std::vector<Rule> constraints_;
  RuleCheck check_;
};

}  // namespace triplelab
