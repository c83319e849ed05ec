#include "embedding/training_step.h"

#include <array>
#include <bit>
#include <cmath>

namespace triplelab {
namespace {

constexpr int kCandidatesPerChunk = 16 * kTileHeight;

// Enough work to be worth a hand-over between threads, in pieces small enough to share out evenly.
int queriesPerChunk(int64_t candidates, int width, bool usesProduct) {
  if (usesProduct) return 8 * kTileHeight;
  constexpr int64_t kNumbersPerChunk = 1 << 16;
  constexpr int64_t kMostNumbers = 1 << 24;  // Keeps a slice of work short.
  const int64_t numbers = candidates * width;
  const int64_t wanted = std::clamp<int64_t>(kNumbersPerChunk / numbers, 16, 64);
  return static_cast<int>(
      std::bit_ceil(static_cast<uint64_t>(std::clamp<int64_t>(kMostNumbers / numbers, 1, wanted))));
}

}  // namespace

TrainingStep::TrainingStep(const Model& model, Encoders encoders, Feed& feed, const Settings& settings)
    : model_(model),
      encoders_(encoders),
      feed_(feed),
      settings_(settings),
      entityGradients_(encoders.entities, model.entities().numbers, model.comparator(), settings.regulariser),
      relationGradients_(encoders.relations, model.relations().numbers, model.comparator(),
                         settings.regulariser),
      sharedGradients_(encoders.shared, Numbers::Real, model.comparator(), {}) {}

void TrainingStep::abandon() {
  assert(!isUpdating());
  stage_ = Stage::Select;
  loop_.restart();
}

bool TrainingStep::advance(int64_t step, const Deadline& deadline) {
  switch (stage_) {
    case Stage::Select:
      select(step);
      stage_ = Stage::CommonCandidates;
      [[fallthrough]];
    case Stage::CommonCandidates:
      if (usesProduct_ && !packCommonCandidates(deadline)) return false;
      stage_ = Stage::Queries;
      [[fallthrough]];
    case Stage::Queries:
      if (!runQueries(deadline)) return false;
      if (result_.diverged) break;
      stage_ = Stage::CommonGradients;
      [[fallthrough]];
    case Stage::CommonGradients:
      if (usesProduct_ && !computeCommonGradients(deadline)) return false;
      stage_ = Stage::Rows;
      [[fallthrough]];
    case Stage::Rows:
      if (!updateRows(deadline)) return false;
  }
  stage_ = Stage::Select;
  return true;
}

void TrainingStep::select(int64_t step) {
  feed_.select(step, batch_);
  for (Encoder* encoder : {&encoders_.entities, &encoders_.relations, &encoders_.shared})
    encoder->beginStep(step);
  result_ = {.answers = countOf(batch_.answers.items)};

  const int queries = countOf(batch_.queries);
  const int common = countOf(batch_.common);
  const int width = model_.entities().width;
  usesProduct_ = common > 0 && model_.comparator().isDot();
  if (usesProduct_) product_.reshape(queries, common, width);

  const int64_t listed = 1 + feed_.ownNegatives() + (usesProduct_ ? 0 : common);
  cutBySide(batch_.queries, queriesPerChunk(listed, width, usesProduct_), pieces_);
  const int chunks = countOf(pieces_);
  if (chunks > countOf(chunks_)) chunks_.resize(chunks);
  sums_.resize(chunks);
  // The common candidates' gradients are one more producer.
  entityGradients_.beginStep(chunks + (usesProduct_ ? 1 : 0), queries * (1 + listed) + common);
  relationGradients_.beginStep(chunks, std::min(queries, encoders_.relations.vectors().count));
  sharedGradients_.beginStep(chunks, int64_t{chunks} * encoders_.shared.vectors().count);
}

bool TrainingStep::packCommonCandidates(const Deadline& deadline) {
  const ConstRows candidates = encoders_.entities.vectors().pick(batch_.common);
  return loop_.run(divideUp(candidates.count, kCandidatesPerChunk), deadline, [&](int chunk) {
    const Range range = Range::piece(chunk, kCandidatesPerChunk, candidates.count);
    product_.setCandidates(range.begin, candidates.slice(range));
  });
}

bool TrainingStep::runQueries(const Deadline& deadline) {
  const Decoder decoder{model_, encoders_.entities.vectors(), encoders_.relations.vectors(),
                        encoders_.shared.vectors(), settings_.reciprocal};
  const QueryChunk::Context context{decoder,
                                    feed_,
                                    batch_,
                                    settings_,
                                    usesProduct_ ? &product_ : nullptr,
                                    entityGradients_,
                                    relationGradients_,
                                    sharedGradients_};
  const auto runChunk = [&](int chunk) { sums_[chunk] = chunks_[chunk].run(context, chunk, pieces_[chunk]); };
  if (!loop_.run(countOf(pieces_), deadline, runChunk)) return false;
  for (const QueryChunk::Sums& sums : sums_) {
    result_.loss += sums.loss;
    result_.penalty += sums.penalty;
  }
  result_.diverged = !std::isfinite(result_.loss);
  return true;
}

bool TrainingStep::computeCommonGradients(const Deadline& deadline) {
  const int common = countOf(batch_.common);
  const auto compute = [&](int chunk) {
    product_.computeCandidateGradients(Range::piece(chunk, kCandidatesPerChunk, common));
  };
  if (!loop_.run(divideUp(common, kCandidatesPerChunk), deadline, compute)) return false;
  RowGradients::Outbox& outbox = entityGradients_.open(countOf(pieces_));
  for (int i = 0; i < common; ++i) outbox.addGradient(batch_.common[i], product_.candidateGradients()[i]);
  return true;
}

bool TrainingStep::updateRows(const Deadline& deadline) {
  const std::array tables{&sharedGradients_, &relationGradients_, &entityGradients_};
  const auto deliver = [&](int bucket) {
    const auto* table = tables.data();
    while (bucket >= (*table)->bucketCount()) bucket -= (*table++)->bucketCount();
    (*table)->deliver(bucket);
  };
  int buckets = 0;
  for (const RowGradients* table : tables) buckets += table->bucketCount();
  if (!loop_.run(buckets, deadline, deliver)) return false;
  result_.penalty += entityGradients_.penalty() + relationGradients_.penalty();
  for (Encoder* encoder : {&encoders_.entities, &encoders_.relations, &encoders_.shared})
    result_.diverged |= !encoder->endStep();
  return true;
}

}  // namespace triplelab
