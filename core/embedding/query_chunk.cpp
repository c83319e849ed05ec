#include "embedding/query_chunk.h"

#include <algorithm>

#include "kernels/lanes.h"

namespace triplelab {
namespace {

// A table of more numbers than this does not stay in a core's own cache.
constexpr int64_t kCachedNumbers = 1 << 16;

bool staysInCache(ConstRows table) { return int64_t{table.count} * table.width <= kCachedNumbers; }

void notePenalties(const QueryChunk::Context& context, Range queries, RowGradients::Outbox& entities,
                   RowGradients::Outbox& relations) {
  for (int i = queries.begin; i < queries.end; ++i) {
    const Query& query = context.batch.queries[i];
    const std::span<const Id> answers = context.batch.answers[i];
    if (answers.empty()) continue;
    const auto facts = static_cast<float>(answers.size());
    entities.addPenalty(query.anchor, facts);
    for (const Id answer : answers) entities.addPenalty(answer, 1);
    if (context.relationGradients.penalised()) relations.addPenalty(context.decoder.relationRow(query), facts);
  }
}

}  // namespace

double QueryChunk::run(const Context& context, int index, Range queries) {
  RowGradients::Outbox& entities = context.entityGradients.outbox(index);
  RowGradients::Outbox& relations = context.relationGradients.outbox(index);
  entities.open(context.entityGradients);
  relations.open(context.relationGradients);
  if (context.entityGradients.penalised()) notePenalties(context, queries, entities, relations);

  const double loss = forward(context, queries);
  keepActiveQueries(context, queries);
  if (active_.empty()) return loss;
  backward(context, queries, entities);
  for (int i = 0; i < countOf(active_); ++i) entities.addGradient(active_[i].anchor, built_.anchors.gradient[i]);
  for (int i = 0; i < countOf(built_.relationRows); ++i) {
    relations.addGradient(built_.relationRows[i], built_.relations.gradient[i]);
  }
  return loss;
}

double QueryChunk::forward(const Context& context, Range queries) {
  const Batch& batch = context.batch;
  const ConstRows table = context.decoder.entities;
  const Comparator& comparator = context.decoder.model.comparator();
  context.feed.candidates(batch, queries, context.product ? Feed::Common::Apart : Feed::Common::CopiedToOwn,
                          candidates_);
  const Ragged<Id>& own = candidates_.own;
  scores_.resize(std::max(scores_.size(), own.items.size()));
  weights_.resize(scores_.size());

  const auto chunkQueries = slice(std::span(batch.queries), queries);
  const bool prefetches = !staysInCache(table) && batch.common.empty();
  if (prefetches) {
    for (const Query& query : chunkQueries) prefetchRow(table[query.anchor], table.width);
  }
  built_ = context.decoder.build(tape_, chunkQueries);
  const ConstRows rows = built_.rows.value;

  thread_local Matrix scratch;
  const Rows commonScores = scratch.reshape(rows.count, context.product ? countOf(batch.common) : 0);
  if (context.product) context.product->score(queries.begin, rows, commonScores);

  constexpr int kRowsAhead = 32;
  int fetched = prefetches ? 0 : countOf(own.items);
  double loss = 0;
  for (int i = 0; i < rows.count; ++i) {
    const Range list = own.range(i);
    if (fetched < list.end) {
      const int until = std::min(std::max(list.end, fetched + kRowsAhead), countOf(own.items));
      for (; fetched < until; ++fetched) prefetchRow(table[own.items[fetched]], table.width);
    }
    const std::span<float> scores = slice(std::span(scores_), list);
    float* const slopes = weights_.data() + list.begin;
    comparator.score(rows[i], table.pick(own[i]), scores.data());

    const size_t answers = batch.answers[queries.begin + i].size();
    Scored negatives{scores.subspan(answers), slopes + answers};
    if (context.product) {
      for (const int position : candidates_.masked[i]) commonScores[i][position] = kMasked;
      negatives = {commonScores.row(i), context.product->slopes(queries)[i]};
    }
    loss += context.loss({scores.first(answers), slopes}, negatives, candidates_.negativeMass[i]);
    comparator.weigh(scores, slopes);
  }
  return loss;
}

// Under the margin loss most queries soon have no gradient, and building the rest again is cheaper than going
// backward through all.
void QueryChunk::keepActiveQueries(const Context& context, Range queries) {
  active_.clear();
  activeLists_.clear();
  for (int i = 0; i < queries.size(); ++i) {
    const Range list = candidates_.own.range(i);
    const auto isZero = [](float weight) { return weight == 0; };
    if (!context.product && std::ranges::all_of(slice(std::span(weights_), list), isZero)) continue;
    active_.push_back(context.batch.queries[queries.begin + i]);
    activeLists_.push_back(list);
  }
  if (!active_.empty() && countOf(active_) < queries.size()) built_ = context.decoder.build(tape_, active_);
}

void QueryChunk::backward(const Context& context, Range queries, RowGradients::Outbox& entities) {
  tape_.zeroGradients();
  if (context.product) context.product->writeQueryGradients(queries, built_.rows.gradient);
  const ConstRows table = context.decoder.entities;
  if (staysInCache(table) && countOf(candidates_.own.items) >= 2 * table.count) {
    scatterCandidateGradients(context, entities);
  } else {
    noteCandidatePairs(context, entities);
  }
  tape_.backward();
}

// On a small graph each entity is a candidate many times a chunk, so a table of the chunk's own is worth having.
void QueryChunk::scatterCandidateGradients(const Context& context, RowGradients::Outbox& entities) {
  const ConstRows table = context.decoder.entities;
  const Rows gradients = scattered_.reshape(table.count, table.width);
  fillRow(gradients.data, table.count * table.width, 0);
  thread_local std::vector<uint8_t> scratch;
  scratch.assign(table.count, 0);
  const std::span<uint8_t> touched(scratch);
  for (int i = 0; i < countOf(active_); ++i) {
    const auto ids = slice(std::span<const Id>(candidates_.own.items), activeLists_[i]);
    const float* weights = weights_.data() + activeLists_[i].begin;
    context.decoder.model.comparator().addBothGradients(built_.rows.value[i], table.pick(ids), weights,
                                                        built_.rows.gradient[i], gradients.pick(ids));
    for (size_t j = 0; j < ids.size(); ++j) {
      if (weights[j] != 0) touched[ids[j]] = 1;
    }
  }
  for (Id entity = 0; entity < table.count; ++entity) {
    if (touched[entity] != 0) entities.addGradient(entity, gradients[entity]);
  }
}

void QueryChunk::noteCandidatePairs(const Context& context, RowGradients::Outbox& entities) {
  const ConstRows table = context.decoder.entities;
  thread_local std::vector<WeightedRow> scratch;
  std::vector<WeightedRow>& pairs = scratch;
  for (int i = 0; i < countOf(active_); ++i) {
    const float* query = built_.rows.value[i];
    pairs.clear();
    for (int j = activeLists_[i].begin; j < activeLists_[i].end; ++j) {
      if (weights_[j] == 0) continue;
      const Id entity = candidates_.own.items[j];
      pairs.push_back({table[entity], weights_[j]});
      entities.addPair(entity, {query, weights_[j]});
    }
    context.decoder.model.comparator().addQueryGradient(query, pairs, table.width, built_.rows.gradient[i]);
  }
}

}  // namespace triplelab
