#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "logic/join.h"

namespace triplelab {

// An assignment under which a rule's premise holds and its conclusion does not.
struct Counterexample {
  Assignment assignment;
  std::vector<Fact> premises;
  // The facts that the conclusion rules out and the graph has, and those that it wants and the graph lacks.
  std::vector<Fact> present;
  std::vector<Fact> absent;
  // Otherwise adding a fact would mend it.
  bool isContradiction;
};

// Counts of assignments to the rule's variables.
struct RuleReport {
  int64_t instances = 0;  // The premise holds.
  int64_t missing = 0;
  int64_t contradictions = 0;
  std::vector<Counterexample> counterexamples;

  int64_t support() const { return instances - missing - contradictions; }
  std::optional<double> confidence() const {
    if (instances == 0) return std::nullopt;
    return static_cast<double>(support()) / static_cast<double>(instances);
  }
};

// Holds rules against facts, reading absent ones as false.
class RuleCheck : public Job {
 public:
  // Keeps this many counterexamples of each kind for each rule.
  RuleCheck(Evidence& evidence, std::span<const Rule> rules, int examples)
      : evidence_(evidence), rules_(rules), examples_(examples), reports_(rules.size()) {}

  bool advance(const Deadline& deadline) override;
  bool run(Pacer& pacer);
  const std::vector<RuleReport>& reports() const { return reports_; }

 private:
  void judge(const Solutions& instance);

  Evidence& evidence_;
  std::span<const Rule> rules_;
  int examples_;
  std::vector<RuleReport> reports_;
  size_t rule_ = 0;
  std::optional<Solutions> instances_;
};

}  // namespace triplelab
