#include "embedding/embedding.h"

#include <cmath>

#include "base/error.h"
#include "embedding/defaults.h"
#include "embedding/memory_estimate.h"

namespace triplelab {
namespace {

Options withDefaults(Options options, const KnowledgeGraph& graph) {
  chooseDefaults(options, graph);
  return options;
}

Settings affordableSettings(const KnowledgeGraph& graph, const Model& model, const Options& options) {
  const Settings settings(options, model.comparator().isDistance());
  const double bytes = estimateBytes(graph, model, settings);
  if (bytes > kMaxModelBytes) {
    fail(ErrorCode::TooLarge, "Training this model on ", graph.entities().size(), " entities needs about ",
         std::ceil(bytes / 1e6), " MB; the limit is ", kMaxModelBytes / 1e6,
         " MB. Lower the dimension, the batch size or the number of negatives.");
  }
  return settings;
}

}  // namespace

Embedding::Embedding(std::shared_ptr<const KnowledgeGraph> graph, Options options)
    : graph_(std::move(graph)),
      options_(withDefaults(std::move(options), *graph_)),
      model_(modelFor(options_)),
      settings_(affordableSettings(*graph_, *model_, options_)),
      entities_(graph_->entities().size(), model_->entities().width,
                {settings_.optimiser, settings_.learningRate}),
      relations_(graph_->relations().size() * (settings_.reciprocal ? 2 : 1), model_->relations().width,
                 {settings_.optimiser, settings_.learningRate}) {}

bool Embedding::advance(const Deadline& deadline) {
  constexpr int kRowsPerChunk = 512;
  const int entityChunks = divideUp(entities_.vectors().count, kRowsPerChunk);
  const auto randomise = [&](LookupTable& table, int chunk, Stream stream, RowLayout layout) {
    table.randomise(Range::piece(chunk, kRowsPerChunk, table.vectors().count), Random(settings_.seed, stream),
                    layout.numbers, settings_.initScale);
  };
  return loop_.run(entityChunks + divideUp(relations_.vectors().count, kRowsPerChunk), deadline,
                   [&](int chunk) {
                     if (chunk < entityChunks) {
                       randomise(entities_, chunk, Stream::Entities, model_->entities());
                     } else {
                       randomise(relations_, chunk - entityChunks, Stream::Relations, model_->relations());
                     }
                   });
}

}  // namespace triplelab
