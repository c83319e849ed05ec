#include "embedding/query_chunk.h"

#include <algorithm>
#include <array>
#include <utility>

#include "kernels/lanes.h"

namespace triplelab {
namespace {

void notePenalties(const QueryChunk::Context& context, Range queries, RowGradients::Outbox& entities,
                   RowGradients::Outbox& relations) {
  for (int i = queries.begin; i < queries.end; ++i) {
    const Query& query = context.batch.queries[i];
    const std::span<const Id> answers = context.batch.answers[i];
    if (answers.empty()) continue;
    const auto facts = static_cast<float>(answers.size());
    const bool onInputs = !context.settings.regulariser.affectsQueries();
    if (context.entityGradients.penalised()) {
      if (onInputs) entities.addPenalty(query.anchor, facts);
      for (const Id answer : answers) entities.addPenalty(answer, 1);
    }
    if (onInputs && context.relationGradients.penalised())
      relations.addPenalty(context.decoder.relationRow(query), facts);
  }
}

// Fetches a chunk's candidates a little ahead of their use, and enough at a time for the misses to overlap.
class ReadAhead {
 public:
  explicit ReadAhead(ConstRows rows) : rows_(rows) {}

  void upTo(int end) {
    constexpr int kFewestRows = 32;
    if (fetched_ >= std::min(end, rows_.count)) return;
    const int until = std::min(std::max(end, fetched_ + kFewestRows), rows_.count);
    prefetchRows(rows_.slice({std::exchange(fetched_, until), until}));
  }

 private:
  ConstRows rows_;
  int fetched_ = 0;
};

}  // namespace

QueryChunk::Sums QueryChunk::run(const Context& context, int index, Range queries) {
  entities_ = &context.entityGradients.open(index);
  relations_ = &context.relationGradients.open(index);
  shared_ = &context.sharedGradients.open(index);
  if (context.settings.regulariser.affects(Numbers::Real))
    notePenalties(context, queries, *entities_, *relations_);

  const auto common = context.product ? Feed::Common::Apart : Feed::Common::CopiedToOwn;
  context.feed.candidates(context.batch, queries, common, candidates_);
  const ConstRows table = context.decoder.entities;
  scatters_ = staysInCache(table) && countOf(candidates_.own.items) >= 2 * table.count;
  if (scatters_) {
    fillRow(scattered_.reshape(table.count, table.width).data, table.count * table.width, 0);
    touched_.assign(table.count, 0);
  }

  const double loss = scoreQueries(context, queries);
  if (scatters_) noteScatteredGradients();
  const double penalty =
      context.settings.regulariser.affectsQueries() ? penaliseQueries(context, queries) : 0;
  if (!active_.empty()) passBackThroughBuilder(context, queries);
  return {loss, penalty};
}

double QueryChunk::penaliseQueries(const Context& context, Range queries) {
  const ConstRows rows = built_.rows.value;
  double penalty = 0;
  for (int i = 0; i < rows.count; ++i) {
    const auto facts = static_cast<float>(context.batch.answers[queries.begin + i].size());
    penalty += context.settings.regulariser.apply(rows[i], rows.width, Numbers::Real, facts,
                                                  queryGradients_.rows()[i]);
  }
  return penalty;
}

// Each query goes from its scores to its candidates' gradients while those rows are still in the first cache.
double QueryChunk::scoreQueries(const Context& context, Range queries) {
  const Batch& batch = context.batch;
  const ConstRows table = context.decoder.entities;
  const Comparator& comparator = context.decoder.model.comparator();
  const auto asked = slice(std::span(batch.queries), queries);
  const bool prefetches = !staysInCache(table) && batch.common.empty();
  if (prefetches) prefetchRows(queries.size(), table.width, [&](int i) { return table[asked[i].anchor]; });
  ReadAhead readAhead(prefetches ? table.pick(candidates_.own.items) : ConstRows{});

  built_ = context.decoder.build(tape_, asked);
  const ConstRows rows = built_.rows.value;
  queryGradients_.reshape(rows.count, rows.width);
  active_.clear();

  thread_local std::array<Matrix, 3> scratch;
  auto& [commonScratch, ownScratch, memoScratch] = scratch;
  const Rows commonScores = commonScratch.reshape(rows.count, context.product ? countOf(batch.common) : 0);
  if (context.product) context.product->score(queries.begin, rows, commonScores);
  const int longest = candidates_.own.longest();
  const Rows own = ownScratch.reshape(2, longest);
  float* const memo = memoScratch.reshape(longest, comparator.memoWidth(table.width)).data;

  const bool allActive = context.product || context.settings.regulariser.affectsQueries();
  double loss = 0;
  for (int i = 0; i < rows.count; ++i) {
    readAhead.upTo(candidates_.own.range(i).end);
    const std::span<const Id> ids = candidates_.own[i];
    const std::span<float> scores(own[0], ids.size());
    const std::span<float> slopes(own[1], ids.size());
    comparator.score(rows[i], table.pick(ids), scores.data(), memo);

    const size_t answers = batch.answers[queries.begin + i].size();
    Scored negatives{scores.subspan(answers), slopes.data() + answers};
    if (context.product) {
      for (const int position : candidates_.masked[i]) commonScores[i][position] = kMasked;
      negatives = {commonScores.row(i), context.product->slopes(queries)[i]};
    }
    loss +=
        context.settings.loss({scores.first(answers), slopes.data()}, negatives, candidates_.negativeMass[i]);
    if (!allActive && std::ranges::all_of(slopes, [](float slope) { return slope == 0; })) continue;
    comparator.weigh(scores, slopes.data());
    passBackToCandidates(context, i, slopes.data(), memo);
    active_.push_back(asked[i]);
  }
  return loss;
}

void QueryChunk::passBackToCandidates(const Context& context, int i, const float* weights,
                                      const float* memo) {
  const std::span<const Id> ids = candidates_.own[i];
  const float* query = built_.rows.value[i];
  float* const gradient = queryGradients_.rows()[countOf(active_)];
  fillRow(gradient, built_.rows.width(), 0);
  context.decoder.model.comparator().backward(query, context.decoder.entities.pick(ids), weights, memo,
                                              gradient, scatters_ ? scattered_.rows().pick(ids) : Rows{});
  if (scatters_) {
    uint8_t* const touched = touched_.data();
    for (size_t j = 0; j < ids.size(); ++j) touched[ids[j]] |= weights[j] != 0 ? 1 : 0;
    return;
  }
  for (size_t j = 0; j < ids.size(); ++j) {
    if (weights[j] != 0) entities_->addPair(ids[j], {query, weights[j]});
  }
}

void QueryChunk::noteScatteredGradients() {
  for (Id entity = 0; entity < countOf(touched_); ++entity) {
    if (touched_[entity] != 0) entities_->addGradient(entity, scattered_.rows()[entity]);
  }
}

void QueryChunk::passBackThroughBuilder(const Context& context, Range queries) {
  const Rows gradients = queryGradients_.rows().slice({0, countOf(active_)});
  if (context.product) context.product->addQueryGradients(queries, gradients);
  // Under the margin loss many queries have no gradient, and building the rest again beats going back through
  // all.
  const BuiltQueries built =
      gradients.count < queries.size() ? context.decoder.build(activeTape_, active_) : built_;
  built.rows.tape->backward(gradients);
  for (int i = 0; i < gradients.count; ++i)
    entities_->addGradient(active_[i].anchor, built.anchors.gradient[i]);
  for (int i = 0; i < countOf(built.relationRows); ++i)
    relations_->addGradient(built.relationRows[i], built.relations.gradient[i]);
  for (Id row = 0; row < built.shared.rows(); ++row) shared_->addGradient(row, built.shared.gradient[row]);
}

}  // namespace triplelab
