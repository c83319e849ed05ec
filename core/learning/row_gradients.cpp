#include "learning/row_gradients.h"

#include <bit>
#include <numeric>
#include <utility>

#include "kernels/lanes.h"

namespace triplelab {
// One bucket's notes, chained by row.
class RowGradients::Chains {
 public:
  void build(std::span<const Outbox> outboxes, int bucket, Range range) {
    first_ = range.begin;
    last_.resize(std::max(range.size(), countOf(last_)), kNone);
    touched_.assign(divideUp(range.size(), 64), 0);
    size_t total = 0;
    for (const Outbox& outbox : outboxes) total += outbox.buckets_[bucket].size();
    links_.resize(std::max(total, links_.size()));
    int next = 0;
    for (const Outbox& outbox : outboxes) {
      for (const Note& note : outbox.buckets_[bucket]) {
        const auto row = static_cast<uint32_t>(note.row - first_);
        links_[next] = {note, std::exchange(last_[row], next)};
        touched_[row / 64] |= uint64_t{1} << (row % 64);
        ++next;
      }
    }
    rows_.clear();
    for (int word = 0; word < countOf(touched_); ++word) {
      for (uint64_t bits = touched_[word]; bits != 0; bits &= bits - 1) {
        rows_.push_back(first_ + word * 64 + std::countr_zero(bits));
      }
    }
  }

  // In ascending order, which memory likes best. Each must be drained before the next build.
  std::span<const Id> rows() const { return rows_; }

  template <class Visit>
  void drain(Id row, const Visit& visit) {
    for (int i = std::exchange(last_[row - first_], kNone); i != kNone; i = links_[i].previous)
      visit(links_[i].note);
  }

 private:
  static constexpr int kNone = -1;

  struct Link {
    Note note;
    int previous;
  };

  Id first_ = 0;
  std::vector<int> last_;
  std::vector<uint64_t> touched_;
  std::vector<Link> links_;
  std::vector<Id> rows_;
};

RowGradients::Outbox& RowGradients::open(int producer) {
  Outbox& outbox = outboxes_[producer];
  outbox.shift_ = shift_;
  if (bucketCount() > countOf(outbox.buckets_)) outbox.buckets_.resize(bucketCount());
  for (std::vector<Note>& notes : outbox.buckets_) notes.clear();
  return outbox;
}

void RowGradients::beginStep(int producers, int64_t notes) {
  constexpr int64_t kNumbersPerBucket = 1 << 14;
  constexpr int64_t kMostBuckets = 64;
  const ConstRows vectors = encoder_.vectors();
  const auto wanted =
      static_cast<int>(std::clamp<int64_t>(notes * vectors.width / kNumbersPerBucket, 1, kMostBuckets));
  shift_ = static_cast<int>(
      std::bit_width(static_cast<uint32_t>(std::max(0, divideUp(vectors.count, wanted) - 1))));
  penalties_.assign(divideUp(vectors.count, 1 << shift_), 0);
  producers_ = producers;
  if (producers > countOf(outboxes_)) outboxes_.resize(producers);
}

void RowGradients::deliver(int bucket) {
  struct Scratch {
    Chains chains;
    std::vector<WeightedRow> pairs;
    Matrix sums;
  };
  thread_local Scratch threadScratch;
  Chains& chains = threadScratch.chains;
  std::vector<WeightedRow>& pairs = threadScratch.pairs;
  Matrix& sums = threadScratch.sums;

  const ConstRows vectors = encoder_.vectors();
  const int width = vectors.width;
  chains.build(std::span(outboxes_).first(producers_), bucket,
               Range::piece(bucket, 1 << shift_, vectors.count));
  float* const sum = sums.reshape(2, width)[0];
  float* const zeros = sums.rows()[1];
  fillRow(zeros, width, 0);

  constexpr int kRowsAhead = 64;
  const std::span<const Id> rows = chains.rows();
  double penalty = 0;
  for (int i = 0; i < countOf(rows); ++i) {
    if (i % kRowsAhead == 0)
      encoder_.prefetch(slice(rows, Range::piece(i / kRowsAhead, kRowsAhead, countOf(rows))));
    // Most rows of a large graph have one note, whose gradient then needs no copy.
    const float* gradient = zeros;
    float timesPenalised = 0;
    pairs.clear();
    chains.drain(rows[i], [&](const Note& note) {
      if (note.kind == Note::Kind::Pair) {
        pairs.push_back(note.source);
      } else if (note.kind == Note::Kind::Penalty) {
        timesPenalised += note.source.weight;
      } else if (gradient == zeros) {
        gradient = note.source.row;
      } else {
        addRows(std::exchange(gradient, sum), note.source.row, width, sum);
      }
    });
    const float* vector = vectors[rows[i]];
    if (!pairs.empty())
      comparator_.addCandidateGradient(vector, pairs, width, std::exchange(gradient, sum), sum);
    if (timesPenalised > 0) {
      if (gradient != sum) copyRow(std::exchange(gradient, sum), width, sum);
      penalty += regulariser_.apply(vector, width, numbers_, timesPenalised, sum);
    }
    encoder_.receive(rows[i], gradient);
  }
  penalties_[bucket] = penalty;
}

double RowGradients::penalty() const { return std::accumulate(penalties_.begin(), penalties_.end(), 0.0); }

}  // namespace triplelab
