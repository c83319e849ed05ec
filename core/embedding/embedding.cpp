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
  const Settings settings(options, model.comparator());
  const double bytes = estimateBytes(graph, model, settings);
  if (bytes > kMaxModelBytes) {
    fail(ErrorCode::TooLarge, "Training this model on ", graph.entities().size(), " entities needs about ",
         std::ceil(bytes / 1e6), " MB; the limit is ", kMaxModelBytes / 1e6,
         " MB. Lower the dimension, the batch size or the number of negatives.");
  }
  return settings;
}

}  // namespace

Embedding::Embedding(std::shared_ptr<const KnowledgeGraph> graph, Options options, MakeEncoder makeEncoder)
    : graph_(std::move(graph)),
      options_(withDefaults(std::move(options), *graph_)),
      model_(modelFor(options_)),
      settings_(affordableSettings(*graph_, *model_, options_)),
      entities_(graph_->entities().size(), model_->entities().width, model_->entities().numbers,
                {settings_.optimiser, settings_.learningRate}),
      relations_(graph_->relations().size() * (settings_.reciprocal ? 2 : 1), model_->relations().width,
                 model_->relations().numbers, {settings_.optimiser, settings_.learningRate}),
      shared_(model_->shared().tableRows(), SharedLayout::kTableWidth, Numbers::Real,
              {settings_.optimiser, settings_.learningRate * model_->shared().pace()}),
      tables_{{"entities", &entities_}, {"relations", &relations_}, {"shared", &shared_}} {
  if (options_.is("encoder", "lookup")) return;
  if (!makeEncoder)
    fail(ErrorCode::InvalidOption,
         "Option \"encoder\" must be lookup here, where a score function is on trial.");
  encoder_ = makeEncoder(*this);
  for (const NamedTable& table : encoder_->tables()) tables_.push_back(table);
}

bool Embedding::advance(const Deadline& deadline) {
  constexpr int kRowsPerChunk = 512;
  const int entityChunks = divideUp(entities_.vectors().count, kRowsPerChunk);
  const int relationChunks = divideUp(relations_.vectors().count, kRowsPerChunk);
  const auto randomise = [&](LookupTable& table, int chunk, Stream stream) {
    table.randomise(Range::piece(chunk, kRowsPerChunk, table.vectors().count), Random(settings_.seed, stream),
                    settings_.initScale);
  };
  const std::span<const SharedTensor> tensors = model_->shared().tensors();
  return loop_.run(entityChunks + relationChunks + countOf(tensors), deadline, [&](int chunk) {
    const int tensor = chunk - entityChunks - relationChunks;
    if (chunk < entityChunks) {
      randomise(entities_, chunk, Stream::Entities);
    } else if (tensor < 0) {
      randomise(relations_, chunk - entityChunks, Stream::Relations);
    } else {
      Random random = Random(settings_.seed, Stream::Shared).forItem(tensor);
      const Rows rows = tensors[tensor].in(shared_.parameters().rows());
      for (float& value : rows.all()) value = random.bell() * tensors[tensor].deviation;
    }
  });
}

}  // namespace triplelab
