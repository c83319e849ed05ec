#pragma once

#include <cstdint>
#include <vector>

#include "kernels/comparator.h"
#include "learning/encoder.h"
#include "learning/regulariser.h"

namespace triplelab {

// Sums the gradients of an encoder's rows without locks or a table of gradients. First, producers note what
// each row is owed. Then each bucket of rows sums its own notes, in an order that no thread timing can
// change, and hands the sums to the encoder. Rows without a note are never touched.
class RowGradients {
  struct Note {
    enum class Kind : uint8_t { Gradient, Pair, Penalty };

    Id row;
    Kind kind;
    WeightedRow source;
  };

 public:
  // One producer's notes. The rows that they point to must last until they are delivered.
  class alignas(64) Outbox {
   public:
    void addGradient(Id row, const float* gradient) { add({row, Note::Kind::Gradient, {gradient, 1}}); }
    // The row was a candidate of this query.
    void addPair(Id row, WeightedRow query) { add({row, Note::Kind::Pair, query}); }
    void addPenalty(Id row, float times) { add({row, Note::Kind::Penalty, {nullptr, times}}); }

   private:
    friend class RowGradients;

    [[gnu::always_inline]] void add(const Note& note) { buckets_[note.row >> shift_].push_back(note); }

    std::vector<std::vector<Note>> buckets_;
    int shift_ = 0;
  };

  RowGradients(Encoder& encoder, Numbers numbers, const Comparator& comparator, Regulariser regulariser)
      : encoder_(encoder), numbers_(numbers), comparator_(comparator), regulariser_(regulariser) {}

  bool penalised() const { return regulariser_.affects(numbers_); }

  // `notes` is about how many there will be; it only decides the number of buckets.
  void beginStep(int producers, int64_t notes);
  // A producer starts each step with this.
  Outbox& open(int producer);

  int bucketCount() const { return countOf(penalties_); }
  void deliver(int bucket);
  // Once every bucket is delivered.
  double penalty() const;

 private:
  class Chains;

  Encoder& encoder_;
  Numbers numbers_;
  const Comparator& comparator_;
  Regulariser regulariser_;
  std::vector<Outbox> outboxes_;
  int producers_ = 0;
  int shift_ = 0;
  std::vector<double> penalties_;
};

}  // namespace triplelab
