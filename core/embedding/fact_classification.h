#pragma once

#include <vector>

#include "base/options.h"
#include "base/random.h"
#include "graph/knowledge_graph.h"
#include "metrics/classification.h"

// Judging facts one by one. Each class lists the facts that it needs scored, and then takes their scores.
namespace triplelab {

std::span<const OptionSpec> classificationOptions();

// True against false facts, with thresholds that the validation facts choose. A part without stated false
// facts gets one for each true fact, by replacing its head or tail at random.
class FactClassification {
 public:
  struct RelationResult {
    double threshold = 0;
    bool hasOwnThreshold = false;  // It needs true and false validation facts for that.
    Confusion confusion;
  };

  struct Result {
    Confusion confusion;
    std::optional<double> rocAuc;
    std::optional<double> averagePrecision;
    double commonThreshold = 0;
    std::vector<RelationResult> byRelation;
  };

  FactClassification(const KnowledgeGraph& graph, Part part, const Options& options);

  static bool statesFalseFacts(const KnowledgeGraph& graph, Part part);

  std::span<const Fact> facts() const { return facts_; }
  Result judge(std::span<const float> scores) const;

 private:
  void list(const KnowledgeGraph& graph, Part part, const Random& random);

  int relationCount_;
  bool perRelation_;
  std::vector<Fact> facts_;  // Those for validation, and then those for testing if they are asked for.
  std::vector<bool> truths_;
  Range tuning_;
  Range judged_;
};

// Every (head, relation) of a part against the same candidate tails, all on one scale: the protocol of the
// Countries benchmark. Pairs that an earlier part lists as true are left out.
class CandidatePrecision {
 public:
  CandidatePrecision(const KnowledgeGraph& graph, Part part, std::vector<Id> candidates);

  std::span<const Fact> facts() const { return facts_; }
  int positives() const { return positives_; }
  ThresholdSweep judge(std::span<const float> scores) const;

 private:
  std::vector<Fact> facts_;
  std::vector<bool> truths_;
  int positives_ = 0;
};

}  // namespace triplelab
