#pragma once

#include <memory>
#include <optional>

#include "analysis/patterns/design.h"
#include "analysis/patterns/protocol.h"

namespace triplelab {

enum class Verdict : uint8_t { Learned, Assumed, NotLearned, CouldNotFit };

constexpr bool passes(Verdict verdict) { return verdict <= Verdict::Assumed; }

// What a trial asks: whether this model learns this rule.
struct Question {
  Options model;
  Options settings;  // Of patternOptions().
  RuleSet rules;
  int statement = 0;
  // Without one, each trial makes a toy graph.
  std::shared_ptr<const KnowledgeGraph> graph;

  // With only this rule, unless it has a graph: a model that cannot fit one rule would fail all the others.
  Question about(int rule) const;
  Design designFor(Range statements, uint64_t seed) const;
};

// One seed of the protocol: train, check the fit, compare the probes with their rivals, and run the controls.
class Trial : public Job {
 public:
  struct Family {
    Rival kind;
    std::vector<Fact> facts;
    std::vector<float> scores;
    // The chance that a probe is on the right side of a rival, ties counting half.
    double auc;
  };

  struct Control {
    Variant variant;
    std::vector<float> probeScores;
    // The share of the probes that score as high as the threshold, or as the lowest of them did in the trial.
    double accepted;
  };

  struct Outcome {
    Verdict verdict = Verdict::CouldNotFit;
    bool diverged = false;
    double fit = 0;  // Filtered MRR of the training facts.
    std::vector<float> probeScores;
    std::vector<Family> families;
    // The share of the probes on the right side of the threshold.
    double decisions = 0;
    std::vector<Control> controls;

    const Family* worst() const;
  };

  Trial(const Question& question, uint64_t seed);

  bool advance(const Deadline& deadline) override;

  bool isDone() const { return !variant_; }
  uint64_t seed() const { return seed_; }
  const Design& design() const { return design_; }
  const Outcome& outcome() const { return outcome_; }
  // Null for a control that was not needed.
  const Run* run(Variant variant) const { return runs_[static_cast<size_t>(variant)].get(); }

 private:
  bool forbids() const { return design_.probes().front().isForbidden; }
  std::vector<float> probeScores(const Run& run) const;
  void measure(const Run& run);
  void addSurePremises(const Run& run);
  void addFamily(Rival kind, std::vector<Fact> facts, std::vector<float> scores);
  // Returns the next variant to train on, if the verdict needs one.
  std::optional<Variant> conclude(Variant variant);

  const Question& question_;
  uint64_t seed_;
  Design design_;
  std::array<std::unique_ptr<Run>, 3> runs_;
  std::optional<Variant> variant_ = Variant::Main;
  Outcome outcome_;
};

}  // namespace triplelab
