#include "embedding/batch_view.h"

#include <algorithm>
#include <numeric>

#include "base/sorted.h"

namespace triplelab {
namespace {

// How many of a query's negatives are among some facts' answers.
int countAmong(const Batch& batch, const Candidates& candidates, size_t answers, std::span<const Id> sorted) {
  const auto listed = [&](Id entity) { return std::ranges::binary_search(sorted, entity); };
  auto count = static_cast<int>(std::ranges::count_if(candidates.own[0].subspan(answers), listed));
  forEachShared(batch.common, sorted, [&](int position) {
    count += std::ranges::binary_search(candidates.masked[0], position) ? 0 : 1;
  });
  return count;
}

void countNegatives(const KnowledgeGraph& graph, const Feed& feed, const Batch& batch, BatchView& view) {
  Candidates candidates;
  std::vector<Id> known;
  for (int i = 0; i < countOf(batch.queries); ++i) {
    feed.candidates(batch, {i, i + 1}, Feed::Common::Apart, candidates);
    const size_t answers = batch.answers[i].size();
    view.negatives +=
        countOf(candidates.own[0].subspan(answers)) + countOf(batch.common) - countOf(candidates.masked[0]);
    const int trained =
        countAmong(batch, candidates, answers, graph.index(Part::Train).answers(batch.queries[i]));
    graph.knownAnswers(batch.queries[i], Part::Test, known);
    view.trainingNegatives += trained;
    view.heldOutNegatives += countAmong(batch, candidates, answers, known) - trained;
  }
}

BatchView::Example viewExample(const KnowledgeGraph& graph, const Decoder& decoder,
                               const ContrastiveLoss& loss, const Query& query, size_t answers,
                               const Candidates& candidates, int maxNegatives) {
  const std::span<const Id> ids = candidates.own[0];
  std::vector<float> scores(ids.size());
  std::vector<float> slopes(ids.size());
  Tape tape;
  decoder.model.comparator().score(decoder.build(tape, {&query, 1}).rows.value[0], decoder.entities.pick(ids),
                                   scores.data());
  requireFinite(scores);
  loss({std::span(scores).first(answers), slopes.data()},
       {std::span(scores).subspan(answers), slopes.data() + answers}, candidates.negativeMass[0]);

  std::vector<int> order(ids.size() - answers);
  std::iota(order.begin(), order.end(), static_cast<int>(answers));
  double push = 0;
  for (const int i : order) push += slopes[i];
  const int shown = std::min(maxNegatives, countOf(order));
  std::ranges::partial_sort(order, order.begin() + shown, {},
                            [&](int i) { return std::tuple(-slopes[i], -scores[i], i); });

  BatchView::Example example{query, {}, {}, countOf(order)};
  const auto candidate = [&](size_t i, double share) {
    return BatchView::Candidate{ids[i], scores[i], static_cast<float>(share),
                                graph.partOf(Fact::of(query, ids[i]))};
  };
  for (size_t i = 0; i < answers; ++i) example.answers.push_back(candidate(i, 0));
  for (const int i : std::span(order).first(shown)) {
    example.negatives.push_back(candidate(i, push > 0 ? slopes[i] / push : 0));
  }
  return example;
}

}  // namespace

BatchView viewBatch(const KnowledgeGraph& graph, const Decoder& decoder, Feed& feed,
                    const ContrastiveLoss& loss, int64_t step, int maxExamples, int maxNegatives) {
  Batch batch;
  feed.select(step, batch);
  BatchView view;
  view.queries = countOf(batch.queries);
  countNegatives(graph, feed, batch, view);

  const int64_t shown = std::min(maxExamples, view.queries);
  Candidates candidates;
  for (int64_t k = 0; k < shown; ++k) {
    const auto i = static_cast<int>((2 * k + 1) * view.queries / (2 * shown));
    feed.candidates(batch, {i, i + 1}, Feed::Common::CopiedToOwn, candidates);
    view.examples.push_back(viewExample(graph, decoder, loss, batch.queries[i], batch.answers[i].size(),
                                        candidates, maxNegatives));
  }
  return view;
}

}  // namespace triplelab
