#include "learning/row_gradients.h"

#include <bit>
#include <numeric>
#include <utility>

#include "kernels/lanes.h"

namespace triplelab {
namespace {

// Chains the items of each row together, and visits the rows in ascending order, which memory likes best.
template <class Item>
class RowChains {
 public:
  void reset(int rows) {
    if (rows > countOf(last_)) {
      last_.resize(rows, kNone);
      touched_.resize(divideUp(rows, 64));
    }
    links_.clear();
  }

  void add(int row, const Item& item) {
    links_.push_back({item, std::exchange(last_[row], countOf(links_))});
    touched_[row / 64] |= uint64_t{1} << (row % 64);
  }

  // Calls onItem for each of a row's items and then onRow, and leaves no row marked.
  template <class OnItem, class OnRow>
  void drain(int rows, const OnItem& onItem, const OnRow& onRow) {
    for (int word = 0; word < divideUp(rows, 64); ++word) {
      for (uint64_t bits = std::exchange(touched_[word], 0); bits != 0; bits &= bits - 1) {
        const int row = word * 64 + std::countr_zero(bits);
        for (int i = std::exchange(last_[row], kNone); i != kNone; i = links_[i].previous) onItem(links_[i].item);
        onRow(row);
      }
    }
  }

 private:
  static constexpr int kNone = -1;

  struct Link {
    Item item;
    int previous;
  };

  std::vector<int> last_;
  std::vector<uint64_t> touched_;
  std::vector<Link> links_;
};

}  // namespace

void RowGradients::Outbox::open(const RowGradients& owner) {
  shift_ = owner.shift_;
  if (owner.bucketCount() > countOf(buckets_)) buckets_.resize(owner.bucketCount());
  for (std::vector<Note>& notes : buckets_) notes.clear();
}

void RowGradients::beginStep(int producers, int64_t notes) {
  constexpr int64_t kNumbersPerBucket = 1 << 14;
  constexpr int64_t kMostBuckets = 64;
  const ConstRows vectors = encoder_.vectors();
  const auto wanted = static_cast<int>(std::clamp<int64_t>(notes * vectors.width / kNumbersPerBucket, 1, kMostBuckets));
  shift_ = static_cast<int>(std::bit_width(static_cast<uint32_t>(divideUp(vectors.count, wanted) - 1)));
  penalties_.assign(divideUp(vectors.count, 1 << shift_), 0);
  producers_ = producers;
  if (producers > countOf(outboxes_)) outboxes_.resize(producers);
}

void RowGradients::deliver(int bucket) {
  struct Scratch {
    RowChains<Note> chains;
    std::vector<WeightedRow> queries;
    Matrix gradient;
  };
  thread_local Scratch threadScratch;
  Scratch& scratch = threadScratch;

  const ConstRows vectors = encoder_.vectors();
  const Range rows = Range::piece(bucket, 1 << shift_, vectors.count);
  scratch.chains.reset(rows.size());
  for (const Outbox& outbox : std::span(outboxes_).first(producers_)) {
    for (const Note& note : outbox.buckets_[bucket]) scratch.chains.add(note.row - rows.begin, note);
  }

  const int width = vectors.width;
  float* const gradient = scratch.gradient.reshape(1, width).data;
  float timesPenalised = 0;
  double penalty = 0;
  fillRow(gradient, width, 0);
  scratch.chains.drain(
      rows.size(),
      [&](const Note& note) {
        if (note.kind == Note::Kind::Pair) {
          scratch.queries.push_back(note.source);
        } else if (note.kind == Note::Kind::Gradient) {
          addRow(note.source.row, width, gradient);
        } else {
          timesPenalised += note.source.weight;
        }
      },
      [&](int offset) {
        const Id row = rows.begin + offset;
        if (!scratch.queries.empty()) comparator_.addCandidateGradient(vectors[row], scratch.queries, width, gradient);
        if (timesPenalised > 0) penalty += regulariser_.apply(vectors[row], width, numbers_, timesPenalised, gradient);
        encoder_.receive(row, gradient);
        scratch.queries.clear();
        timesPenalised = 0;
        fillRow(gradient, width, 0);
      });
  penalties_[bucket] = penalty;
}

double RowGradients::penalty() const { return std::accumulate(penalties_.begin(), penalties_.end(), 0.0); }

}  // namespace triplelab
