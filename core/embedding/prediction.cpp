#include "embedding/prediction.h"

#include <algorithm>
#include <numeric>

#include "base/sorted.h"

namespace triplelab {

std::vector<Prediction> predict(const KnowledgeGraph& graph, const Decoder& decoder, const Query& query,
                                int top, bool skipTrainingFacts) {
  const std::vector<float> scores = decoder.scoreAll(query);
  std::vector<Id> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  if (skipTrainingFacts) {
    const std::span<const Id> trained = graph.index(Part::Train).answers(query);
    std::erase_if(order, [&](Id entity) { return std::ranges::binary_search(trained, entity); });
  }
  top = countOf(sortBest(order, scores, top));

  std::vector<Prediction> predictions;
  for (int first = 0; first < top;) {
    const float score = scores[order[first]];
    const auto ties = [&](Id entity) { return scores[entity] == score; };
    const auto last =
        static_cast<int>(std::find_if_not(order.begin() + first, order.begin() + top, ties) - order.begin());
    const auto unshown = last == top ? std::count_if(order.begin() + top, order.end(), ties) : 0;
    const double rank = static_cast<double>(first + 1 + last + unshown) / 2;
    for (; first < last; ++first) {
      predictions.push_back({order[first], score, rank, graph.partOf(Fact::of(query, order[first]))});
    }
  }
  return predictions;
}

}  // namespace triplelab
