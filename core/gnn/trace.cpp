#include "gnn/trace.h"

namespace triplelab::gnn {
namespace {

void runUpToVectors(const Network& network, const MessageGraph& shown, Range nodes, Batch& batch,
                    Pass& pass) {
  batch.field.clear(network.task().graph().nodes.size());
  for (Id node = nodes.begin; node < nodes.end; ++node) batch.field.add(node);
  batch.prepareVectors(network.settings(), network.features(), shown);
  network.begin(pass, std::nullopt);
  network.runLayers(pass, batch, Deadline::never());
}

std::vector<float> firstRowOf(const Var& x) { return {x.value.data, x.value.data + x.width()}; }

Trace::Message messageAt(int entry, const SparseLines& lines, const Pass::Record& record,
                         const LayerSettings& settings, std::span<const Id> nodes) {
  const Id column = lines.others[entry];
  const float* const factors = record.weights ? record.weights->value[entry] : &lines.weights[entry];
  const int pieces = record.weights ? record.weights->width() : 1;
  const int width = record.sent.width() / pieces;
  // Attention heads stand side by side, and bases add up.
  const bool mixes = settings.bases > 0;
  Trace::Message message{nodes[column / settings.slots()],
                         {factors, factors + pieces},
                         std::vector<float>(mixes ? width : record.sent.width())};
  if (mixes) message.weights = {lines.weights[entry]};
  for (int i = 0; i < pieces; ++i)
    addScaled(record.sent.value[column] + i * width, width, factors[i],
              &message.values[mixes ? 0 : i * width]);
  return message;
}

}  // namespace

Trace::Trace(const Network& network, const MessageGraph& shown, Id node) {
  const LayerSettings& settings = network.settings().layers;
  Batch batch;
  Pass pass;
  runUpToVectors(network, shown, {node, node + 1}, batch, pass);

  const std::span<const Id> nodes = batch.field.nodes();
  field.items.assign(nodes.begin(), nodes.end());
  for (int layer = settings.layers; layer >= 0; --layer) field.starts.push_back(batch.field.rowsInto(layer));
  const SparseLines& features = batch.features.rows();
  for (int entry = 0; entry < features.starts[1]; ++entry)
    input.push_back({features.others[entry], features.weights[entry]});

  for (int layer = 0; layer < settings.layers; ++layer) {
    const Pass::Record& record = pass.records[layer];
    const SparseLines& lines = batch.field.messages(layer).weights.rows();
    Step& step = steps.emplace_back();
    for (int entry = 0; entry < lines.starts[1]; ++entry)
      step.messages.push_back(messageAt(entry, lines, record, settings, nodes));
    if (record.own) step.messages.push_back({node, {1}, firstRowOf(*record.own)});
    const std::optional<int> bias = network.layers()[layer].bias();
    step.bias =
        bias ? firstRowOf(pass.weights[*bias]) : std::vector<float>(step.messages.back().values.size());
    step.sum = step.bias;
    for (const Message& message : step.messages)
      addScaled(message.values.data(), countOf(step.sum), 1, step.sum.data());
    step.output = firstRowOf(record.output);
  }
}

Matrix nodeVectors(const Network& network) {
  const AttributedGraph& graph = network.task().graph();
  Matrix vectors;
  Batch batch;
  Pass pass;
  for (int first = 0; first < graph.graphCount(); first += kGraphsPredictedAtOnce) {
    const int end = std::min(first + kGraphsPredictedAtOnce, graph.graphCount());
    const Range nodes{graph.graphStarts[first], graph.graphStarts[end]};
    runUpToVectors(network, network.shownFinally(), nodes, batch, pass);
    const ConstRows output = pass.records.back().output.value;
    std::ranges::copy(output.all(), vectors.reshape(graph.nodes.size(), output.width)[nodes.begin]);
  }
  return vectors;
}

}  // namespace triplelab::gnn
