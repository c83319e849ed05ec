#include "gnn/network.h"

#include <cmath>

#include "base/error.h"
#include "embedding/memory_estimate.h"
#include "gnn/defaults.h"
#include "learning/loss.h"

namespace triplelab::gnn {
namespace {

// With the total at the end.
std::vector<int> layOutOutputs(const Task& task, HeadKind head) {
  std::vector<int> firsts{0};
  for (const Target& target : task.targets())
    firsts.push_back(firsts.back() + (head == HeadKind::Dot ? 1 : target.outputs()));
  return firsts;
}

}  // namespace

Network::Network(std::shared_ptr<const Task> task, Options options)
    : task_(std::move(task)),
      options_(chooseInputs(std::move(options), *task_)),
      features_(*task_, options_),
      settings_(options_ = chooseRemaining(options_, *task_, features_.isBag()), *task_),
      firstOutputs_(layOutOutputs(*task_, settings_.head)),
      layers_(stackLayers()),
      head_(*task_, settings_, outputCount(), weights_) {
  requireAffordable();
  weights_.allocate(settings_.seed, {settings_.optimiser, settings_.learningRate}, settings_.averaging);
}

std::vector<Layer> Network::stackLayers() {
  const LayerSettings& stack = settings_.layers;
  const HeadKind head = settings_.head;
  // A product of two vectors needs their negative numbers too.
  const bool endsBare = head == HeadKind::None || head == HeadKind::Dot || head == HeadKind::Bilinear ||
                        stack.kind == LayerKind::Lookup;
  std::vector<Layer> layers;
  for (int i = 0; i < stack.layers; ++i) {
    const bool isLast = i + 1 == stack.layers;
    const Layer::Shape shape{.inputs = i == 0 ? features_.width() : stack.dimension,
                             .outputs = isLast && head == HeadKind::None ? outputCount() : stack.dimension,
                             .sparse = i == 0,
                             .activates = !isLast || !endsBare,
                             .skips = stack.skip};
    layers.emplace_back(concat("layer", i + 1), stack, shape, weights_);
  }
  return layers;
}

void Network::requireAffordable() const {
  const AttributedGraph& graph = task_->graph();
  const LayerSettings& stack = settings_.layers;
  // The largest batch, or the largest graph in one.
  int largest = 0;
  for (int i = 0; i < graph.graphCount(); ++i) largest = std::max(largest, graph.nodesOf(i).size());
  const double atOnce = 2.0 * std::max(settings_.batchSize, kGraphsPredictedAtOnce) / graph.graphCount();
  const double nodes = std::min(1.0, atOnce) * graph.nodes.size() + (atOnce < 1 ? largest : 0);
  const double messages = nodes * (1 + 2.0 * countOf(graph.edges) / graph.nodes.size());
  // Each variable is there three times: for training, as a gradient, and for validation.
  const double pieces = std::max(stack.slots(), 2 * stack.bases);
  const double variables =
      pieces + 3 + (stack.skip ? 2 : 0) + (stack.normalisation == Normalisation::None ? 0 : 2);
  const double perMessage = 3.0 + (stack.kind == LayerKind::Gat ? 3 * stack.attentionHeads : 2 * stack.bases);
  const double perOutput = settings_.head == HeadKind::Bilinear ? stack.dimension : 3;
  const double cases = levelOf(task_->kind()) == Level::Edge ? messages : 0;
  const double numbers = 8 * weights_.numberCount() +
                         3 * stack.layers * (nodes * stack.dimension * variables + messages * perMessage) +
                         4 * outputCount() * (nodes * perOutput + cases);
  if (numbers * sizeof(float) <= kMaxModelBytes) return;
  fail(ErrorCode::TooLarge, "Training this network on ", graph.nodes.size(), " nodes needs about ",
       std::ceil(numbers * sizeof(float) / 1e6), " MB; the limit is ", kMaxModelBytes / 1e6,
       " MB. Lower the dimension or the number of layers.");
}

const MessageGraph& Network::shownAt(Part part) const {
  const Split& split = task_->split();
  const Part same = split[part].messageEdges == split[Part::Train].messageEdges ? Part::Train : part;
  std::optional<MessageGraph>& shown = shown_[same];
  if (!shown) shown = messageGraphOf(*task_, settings_, split[part].messageEdges);
  return *shown;
}

const MessageGraph& Network::shownFinally() const {
  if (!task_->split().isInductive()) return shownAt(Part::Test);
  if (!shownFinally_) shownFinally_ = messageGraphOf(*task_, settings_, task_->split().finalEdges());
  return *shownFinally_;
}

void Network::begin(Pass& pass, std::optional<Random> random) const {
  pass.begin(random);
  weights_.putOn(pass);
}

bool Network::runLayers(Pass& pass, const Batch& batch, const Deadline& deadline) const {
  for (int layer = countOf(pass.records); layer < countOf(layers_); ++layer) {
    const LayerInput input = layer == 0 ? LayerInput(&batch.inputs()) : pass.records.back().output;
    layers_[layer].apply(pass, batch.messages(layer), input);
    if (layer + 1 < countOf(layers_) && deadline.passed()) return false;
  }
  return true;
}

Var Network::runHead(Pass& pass, const Batch& batch) const {
  const Var last = pass.records.back().output;
  return head_.apply(pass, batch, batch.merges ? sparseProduct(batch.merged.expansion(), last) : last);
}

void Network::logitsOf(const float* outputs, int target, std::vector<float>& logits) const {
  logits.assign(outputs + firstOutputs_[target], outputs + firstOutputs_[target + 1]);
  if (countOf(logits) < task_->targets()[target].outputs()) logits.insert(logits.begin(), 0);
}

double Network::lossOf(std::span<const Case> cases, ConstRows outputs, Rows slopes, float scale) const {
  std::vector<float> logits;
  std::vector<float> own;
  double loss = 0;
  for (int column = 0; column < countOf(task_->targets()); ++column) {
    const Target& target = task_->targets()[column];
    const int width = firstOutputs_[column + 1] - firstOutputs_[column];
    own.resize(target.outputs());
    for (int row = 0; row < countOf(cases); ++row) {
      // A class that training lacks has no logit, and so no loss.
      const float label = Task::labelOf(cases[row], target);
      if (std::isnan(label) || target.isNewClass(label)) continue;
      logitsOf(outputs[row], column, logits);
      loss +=
          target.classifies()
              ? classLoss({logits, own.data()}, static_cast<int>(label))
              : squaredError(logits[0], static_cast<float>((label - target.mean) / target.deviation), own[0]);
      if (slopes.data)
        addScaled(own.data() + own.size() - width, width, scale, slopes[row] + firstOutputs_[column]);
    }
  }
  return loss;
}

}  // namespace triplelab::gnn
