#pragma once

#include <memory>

#include "base/parallel.h"
#include "embedding/decoder.h"
#include "embedding/settings.h"
#include "graph/knowledge_graph.h"
#include "learning/lookup_table.h"

namespace triplelab {

class Embedding;

// A network between the entity table and the decoder.
class GraphEncoder : public Encoder {
 public:
  // The vectors without dropout, for the parameters as they stand.
  virtual ConstRows encode() = 0;
  virtual std::vector<NamedTable> tables() = 0;
};

using MakeEncoder = std::unique_ptr<GraphEncoder> (*)(Embedding&);

// A model with its settings and its lookup tables for one graph. As a job, it draws the starting vectors.
class Embedding : public Job {
 public:
  // Chooses the remaining defaults, and fails if training would need too much memory.
  // `makeEncoder` serves if the options ask for an encoder.
  Embedding(std::shared_ptr<const KnowledgeGraph> graph, Options options, MakeEncoder makeEncoder = nullptr);

  bool advance(const Deadline& deadline) override;

  const KnowledgeGraph& graph() const { return *graph_; }
  const Options& options() const { return options_; }
  const Settings& settings() const { return settings_; }
  const Model& model() const { return *model_; }

  LookupTable& entities() { return entities_; }
  LookupTable& relations() { return relations_; }
  LookupTable& shared() { return shared_; }
  std::vector<NamedTable> encoderTables() {
    return encoder_ ? encoder_->tables() : std::vector<NamedTable>();
  }
  // All of those.
  const std::vector<NamedTable>& tables() { return tables_; }
  Encoder& entityEncoder() { return encoder_ ? static_cast<Encoder&>(*encoder_) : entities_; }
  Decoder decoder() const {
    return {*model_, entityVectors(), relations_.vectors(), shared_.vectors(), settings_.reciprocal};
  }
  // Facts that the model trained on in an earlier graph, and that this one's training part lacks.
  std::vector<Fact>& formerFacts() { return formerFacts_; }
  // Where each entity lies.
  ConstRows points() const { return entityVectors().columns({0, model_->pointWidth()}); }

 private:
  ConstRows entityVectors() const { return encoder_ ? encoder_->encode() : entities_.vectors(); }

  std::shared_ptr<const KnowledgeGraph> graph_;
  Options options_;
  std::unique_ptr<Model> model_;
  Settings settings_;
  LookupTable entities_;
  LookupTable relations_;
  LookupTable shared_;
  std::unique_ptr<GraphEncoder> encoder_;
  std::vector<NamedTable> tables_;
  std::vector<Fact> formerFacts_;
  ParallelLoop loop_;
};

}  // namespace triplelab
