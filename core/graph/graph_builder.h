#pragma once

#include <ankerl/unordered_dense.h>

#include <memory>
#include <string_view>

#include "base/job.h"
#include "base/options.h"
#include "graph/knowledge_graph.h"
#include "graph/split.h"

namespace triplelab {

// Test facts come last, so that they never change how the other labels are numbered.
constexpr std::array kPartsInLoadingOrder{Part::Train,      Part::Valid, Part::False,    Part::Unknown,
                                          Part::ValidFalse, Part::Test,  Part::TestFalse};

// Collects labelled facts, and then, as a job, splits and indexes them.
// True facts are split at random, unless any of them came with a part.
class GraphBuilder : public Job {
 public:
  explicit GraphBuilder(Options split = Options(splitOptions())) : split_(std::move(split)) {}

  // Fixes the order of the labels, or adds some that no fact mentions.
  void declare(std::span<const std::string> entities, std::span<const std::string> relations);

  void add(std::string_view head, std::string_view relation, std::string_view tail,
           std::optional<Part> part = std::nullopt);
  // By the ids of declared labels.
  void add(const Fact& fact, std::optional<Part> part);
  // Puts a graph's facts before those added so far, apart from the removed ones and those that were added to
  // another part. That graph's labels must have been declared first, and its split stands.
  void inherit(const KnowledgeGraph& base, std::span<const Fact> removed);

  // A sentence for the load report.
  void note(std::string text) { graph_->report_.notes.push_back(std::move(text)); }

  // So that a text of rules alone gets a message that says so.
  void noteRules() { hasRules_ = true; }

  bool advance(const Deadline& deadline) override;
  std::shared_ptr<const KnowledgeGraph> graph() const { return graph_; }

 private:
  void settle();
  void divide();
  void orderTestOnlyLabels(Vocabulary& vocabulary, int settled, std::initializer_list<Id Fact::*> places);
  void summarise();
  void checkConsistency() const;

  Options split_;
  std::shared_ptr<KnowledgeGraph> graph_ = std::make_shared<KnowledgeGraph>();
  PerPart<ankerl::unordered_dense::set<uint64_t>> seen_;
  bool splitIsFixed_ = false;
  bool hasRules_ = false;
  // How many labels there were after the last fact outside the test parts.
  int settledEntities_ = 0;
  int settledRelations_ = 0;
  size_t stage_ = 0;
};

}  // namespace triplelab
