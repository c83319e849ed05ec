#pragma once

#include <array>
#include <memory>

#include "base/parallel.h"
#include "embedding/decoder.h"
#include "embedding/settings.h"
#include "graph/knowledge_graph.h"
#include "learning/lookup_table.h"

namespace triplelab {

// A model with its settings and its lookup tables for one graph. As a job, it draws the starting vectors.
class Embedding : public Job {
 public:
  // Chooses the remaining defaults, and fails if training would need too much memory.
  Embedding(std::shared_ptr<const KnowledgeGraph> graph, Options options);

  bool advance(const Deadline& deadline) override;

  const KnowledgeGraph& graph() const { return *graph_; }
  const Options& options() const { return options_; }
  const Settings& settings() const { return settings_; }
  const Model& model() const { return *model_; }

  LookupTable& entities() { return entities_; }
  LookupTable& relations() { return relations_; }
  LookupTable& shared() { return shared_; }
  static constexpr std::array kTableNames{"entities", "relations", "shared"};
  std::array<LookupTable*, 3> tables() { return {&entities_, &relations_, &shared_}; }
  Decoder decoder() const {
    return {*model_, entities_.vectors(), relations_.vectors(), shared_.vectors(), settings_.reciprocal};
  }
  // Facts that the model trained on in an earlier graph, and that this one's training part lacks.
  std::vector<Fact>& formerFacts() { return formerFacts_; }
  // Where each entity lies.
  ConstRows points() const { return entities_.vectors().columns({0, model_->pointWidth()}); }

 private:
  std::shared_ptr<const KnowledgeGraph> graph_;
  Options options_;
  std::unique_ptr<Model> model_;
  Settings settings_;
  LookupTable entities_;
  LookupTable relations_;
  LookupTable shared_;
  std::vector<Fact> formerFacts_;
  ParallelLoop loop_;
};

}  // namespace triplelab
