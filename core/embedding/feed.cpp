#include "embedding/feed.h"

#include <algorithm>
#include <iterator>
#include <numeric>

namespace triplelab {

std::unique_ptr<Feed> Feed::make(const KnowledgeGraph& graph, const Settings& settings) {
  if (settings.training == Training::Sampled) return makeSampledFeed(graph, settings);
  if (settings.training == Training::OneVsAll) return makeOneVsAllFeed(graph, settings);
  return makeLabelledFeed(graph, settings);
}

void Feed::select(int64_t step, Batch& batch) {
  const int64_t epoch = step / stepsPerEpoch();
  if (epoch != shuffledEpoch_) {
    shuffled_ = examples_;
    Random(settings_.seed, Stream::Shuffle, epoch).shuffle(std::span(shuffled_));
    shuffledEpoch_ = epoch;
  }
  batch.step = step;
  batch.random = Random(settings_.seed, Stream::Negatives, step);
  batch.queries.clear();
  batch.answers.clear();
  batch.common.clear();
  const Range share =
      Range::piece(static_cast<int>(step % stepsPerEpoch()), settings_.batchSize, countOf(shuffled_));
  share_.assign(shuffled_.begin() + share.begin, shuffled_.begin() + share.end);
  fill(share_, batch);
}

void Feed::candidates(const Batch& batch, Range queries, Common common, Candidates& out) const {
  out.own.clear();
  out.masked.clear();
  out.negativeMass.clear();
  for (int query = queries.begin; query < queries.end; ++query) {
    for (const Id answer : batch.answers[query]) out.own.items.push_back(answer);
    out.negativeMass.push_back(addNegatives(batch, query, out.own.items, out.masked.items));
    if (common == Common::CopiedToOwn && !batch.common.empty()) {
      auto from = batch.common.begin();
      for (const int position : out.masked.items) {
        out.own.items.insert(out.own.items.end(), from, batch.common.begin() + position);
        from = batch.common.begin() + position + 1;
      }
      out.own.items.insert(out.own.items.end(), from, batch.common.end());
      out.masked.items.clear();
    }
    out.own.endList();
    out.masked.endList();
  }
}

void Feed::makeAllEntitiesCommon(Batch& batch) const {
  batch.common.resize(graph_.entities().size());
  std::iota(batch.common.begin(), batch.common.end(), 0);
}

void Feed::maskNonNegatives(const Batch& batch, int query, std::vector<int>& masked) const {
  std::ranges::set_union(batch.answers[query], graph_.index(Part::Unknown).answers(batch.queries[query]),
                         std::back_inserter(masked));
}

}  // namespace triplelab
