#include "gnn/relational_encoder.h"

#include <ankerl/unordered_dense.h>

#include <cmath>
#include <utility>

#include "base/error.h"
#include "embedding/memory_estimate.h"
#include "gnn/layer.h"

namespace triplelab::gnn {
namespace {

class RelationalEncoder final : public GraphEncoder {
 public:
  RelationalEncoder(Embedding& embedding, const LayerSettings& settings)
      : inputs_(embedding.entities()), seed_(embedding.settings().seed) {
    const KnowledgeGraph& graph = embedding.graph();
    std::vector<TypedEdge> edges;
    for (const Fact& fact : graph.facts(Part::Train))
      edges.push_back({{fact.head, fact.tail}, fact.relation});
    field_.clear(graph.entities().size());
    for (Id entity = 0; entity < graph.entities().size(); ++entity) field_.add(entity);
    field_.grow({graph.entities().size(), edges, MessageGraph::Back::Apart}, settings);
    for (int i = 0; i < settings.layers; ++i) {
      const Layer::Shape shape{settings.dimension, settings.dimension, false, i + 1 < settings.layers, true};
      layers_.emplace_back(concat("encoder.layer", i + 1), settings, shape, weights_);
    }
    // Every fact of a batch moves these numbers, so they learn at only a share of the learning rate.
    constexpr float kPace = 0.05F;
    weights_.allocate(seed_, {embedding.settings().optimiser, embedding.settings().learningRate * kPace});
  }

  ConstRows vectors() const override {
    return training_.records.empty() ? inputs_.vectors() : outputOf(training_).value;
  }

  void beginStep(int64_t step) override {
    step_ = step;
    input_ = run(training_, Random(seed_, Stream::Dropout, step));
    training_.tape.zeroGradients();
  }

  void receive(Id row, const float* gradient) override {
    const Rows gradients = outputOf(training_).gradient;
    copyRow(gradient, gradients.width, gradients[row]);
  }

  bool endStep() override {
    while (training_.tape.stepBack()) {
    }
    inputs_.beginStep(step_);
    RowChunks(input_.rows(), 12 * input_.width()).run([&](int /*chunk*/, Range rows) {
      for (Id row = rows.begin; row < rows.end; ++row) inputs_.receive(row, input_.gradient[row]);
    });
    const bool sound = weights_.update(training_.weights, step_, 0);
    return inputs_.endStep() && sound;
  }

  // Training, early stopping, edits and loading all change the parameters, and a hash notices each.
  ConstRows encode() override {
    uint64_t hash = hashOf(inputs_);
    for (const NamedTable& named : weights_.tables()) hash = 31 * hash + hashOf(*named.table);
    if (std::exchange(encodedHash_, hash) != hash) run(encoding_, std::nullopt);
    return outputOf(encoding_).value;
  }

  std::vector<NamedTable> tables() override { return weights_.tables(); }

 private:
  static const Var& outputOf(const Pass& pass) { return pass.records.back().output; }

  static uint64_t hashOf(LookupTable& table) {
    const std::span<const float> values = table.parameters().values();
    return ankerl::unordered_dense::hash<std::string_view>{}(
        {reinterpret_cast<const char*>(values.data()), values.size_bytes()});
  }

  // Returns the input.
  Var run(Pass& pass, std::optional<Random> random) {
    pass.begin(random);
    weights_.putOn(pass);
    const Var input = pass.tape.input(inputs_.vectors());
    for (int i = 0; i < countOf(layers_); ++i)
      layers_[i].apply(pass, field_.messages(i), i == 0 ? input : outputOf(pass));
    return input;
  }

  LookupTable& inputs_;
  uint64_t seed_;
  Field field_;
  Weights weights_;
  std::vector<Layer> layers_;
  Pass training_;
  Var input_;
  int64_t step_ = 0;
  Pass encoding_;
  std::optional<uint64_t> encodedHash_;
};

}  // namespace

std::unique_ptr<GraphEncoder> makeRelationalEncoder(Embedding& embedding) {
  const Options& options = embedding.options();
  const KnowledgeGraph& graph = embedding.graph();
  if (embedding.model().entities().numbers == Numbers::Direction)
    fail(ErrorCode::InvalidOption,
         "This model's entities must have length 1, which an encoder's vectors do not.");
  const LayerSettings settings{.kind = LayerKind::Rgcn,
                               .layers = options.integer("encoderLayers"),
                               .dimension = embedding.model().entities().width,
                               .edgeTypes = 2 * graph.relations().size(),
                               .bases = options.integer("bases"),
                               .messageDropout = options.real("messageDropout")};
  // Each variable is there three times: for training, as a gradient, and without dropout.
  const double perLayer = 1.0 * graph.entities().size() * settings.dimension * (2 * settings.bases + 5) +
                          2.0 * settings.dimension * settings.dimension * (settings.bases + 1) +
                          2.0 * countOf(graph.facts(Part::Train)) * (2 * settings.bases + 2);
  const double bytes = estimateBytes(graph, embedding.model(), embedding.settings()) +
                       3 * sizeof(float) * settings.layers * perLayer;
  if (bytes > kMaxModelBytes) {
    fail(ErrorCode::TooLarge, "Training this model with its encoder needs about ", std::ceil(bytes / 1e6),
         " MB; the limit is ", kMaxModelBytes / 1e6, " MB. Lower the dimension, the bases or the layers.");
  }
  return std::make_unique<RelationalEncoder>(embedding, settings);
}

}  // namespace triplelab::gnn
