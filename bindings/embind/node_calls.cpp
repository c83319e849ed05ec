#include <array>

#include "calls.h"
#include "embedding/nodes/node_embedding.h"

namespace triplelab::js {
namespace {

using Models = Handles<NodeEmbedding>;

val createNodeEmbedding(const val& request) {
  auto model = std::make_shared<NodeEmbedding>(Graphs::get(request["graph"]),
                                               optionsOf(request["options"], nodeOptions()));
  return answer(record({{"handle", Models::add(model)}, {"options", optionsInEffect(model->options())}}));
}

val trainNodes(const val& request) {
  static constexpr std::array specs{OptionSpec::integer("epochs", 0, 1e6, 0, "")};
  const auto model = Models::get(request["model"]);
  const Options amount = optionsOf(request["options"], specs);
  const int until = amount.given("epochs") ? countOf(model->losses()) + amount.integer("epochs")
                                           : model->options().integer("epochs");
  const auto report = [model] {
    const std::vector<double>& losses = model->losses();
    return record({{"epoch", losses.size()}, {"loss", losses.empty() ? val::null() : toJs(losses.back())}});
  };
  return start(
      {[model, until](const Deadline& deadline) { return model->advance(until, deadline); }, report, report});
}

val nodeLosses(const val& request) { return answer(list(Models::get(request["model"])->losses())); }

val reconstruction(const val& request) {
  constexpr int kMostNodes = 1000;
  const NodeEmbedding& model = *Models::get(request["model"]);
  const std::vector<Id> nodes = idsOf(model.nodes(), request["nodes"], "the nodes");
  if (countOf(nodes) > kMostNodes) {
    fail(ErrorCode::TooLarge, "A reconstruction shows at most ", kMostNodes, " nodes, not ", nodes.size(),
         ". Name some of them.");
  }
  Matrix rows(2, model.nodes().size());
  std::vector<float> similarity;
  std::vector<float> decoded;
  for (const Id node : nodes) {
    model.reconstruct(node, rows.rows().row(0), rows.rows().row(1));
    for (const Id other : nodes) {
      similarity.push_back(rows.rows()[0][other]);
      decoded.push_back(rows.rows()[1][other]);
    }
  }
  return answer(
      record({{"similarity", typedArray<float>(similarity)}, {"decoded", typedArray<float>(decoded)}}));
}

}  // namespace

std::span<const Call> nodeCalls() {
  static constexpr std::array kCalls{Call{"createNodeEmbedding", createNodeEmbedding},
                                     Call{"trainNodes", trainNodes}, Call{"nodeLosses", nodeLosses},
                                     Call{"reconstruction", reconstruction}};
  return kCalls;
}

}  // namespace triplelab::js
