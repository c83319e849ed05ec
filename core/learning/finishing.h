#pragma once

#include <bit>

#include "base/parallel.h"
#include "learning/network_operations.h"

// What the network operations share.
namespace triplelab {

// A sum over rows, taken chunk by chunk and then in the chunks' order.
class ChunkSums {
 public:
  ChunkSums(Tape& tape, const RowChunks& chunks, int rows, int width)
      : sums_(tape.scratch(chunks.count(), rows * width)), rows_(rows), width_(width) {}

  // The chunk must fill it.
  Rows of(int chunk) const { return {sums_[chunk], rows_, width_, width_}; }
  Rows zeroed(int chunk) const {
    fillRow(sums_[chunk], sums_.width, 0);
    return of(chunk);
  }

  void addInto(Rows total) const {
    for (int chunk = 0; chunk < sums_.count; ++chunk) {
      for (int row = 0; row < rows_; ++row) addRows(total[row], of(chunk)[row], width_, total[row]);
    }
  }

 private:
  Rows sums_;
  int rows_;
  int width_;
};

inline Destination destinationOf(Rows out, const Finish& finish) {
  return {out, finish.bias ? repeat(*finish.bias, out.count).value : ConstRows{}, finish.relu};
}

// Takes a result's gradient back through its Finish, in place.
class Unfinisher {
 public:
  Unfinisher(const Var& out, const Finish& finish, const RowChunks& chunks)
      : out_(out), finish_(finish), biasSums_(*out.tape, chunks, 1, out.width()) {}

  void run(int chunk, Range rows) const;
  // After all chunks.
  void end() const {
    if (finish_.bias) biasSums_.addInto(finish_.bias->gradient);
  }

  // For an operation that has no loop over the result's rows to join.
  static void runAll(const Var& out, const Finish& finish);

 private:
  const Var& out_;
  const Finish& finish_;
  ChunkSums biasSums_;
};

// The compiler's own vectors, since xsimd multiplies integers one by one in WebAssembly.
using Words = uint32_t __attribute__((vector_size(sizeof(Lanes))));

// Writes to[i] (+)= from[i] × the dropout factor of the number whose id is idAt(i).
template <class IdAt>
void applyDropout(Dropout dropout, int count, const IdAt& idAt, const float* from, Write write, float* to) {
  const float bar = dropout.rate * 0x1p23F + 0x1p23F;
  const float scale = 1 / (1 - dropout.rate);
  forEachLane(count, [&]<class T>(int i) {
    // The mixing steps of Chris Wellons' hash lowbias32. Its top bits become a float from 2²³ to 2²⁴.
    auto bits = idAt.template operator()<T>(i) * 0x9E3779B9U + dropout.key;
    bits = (bits ^ bits >> 16) * 0x7FEB352DU;
    bits = (bits ^ bits >> 15) * 0x846CA68BU;
    const T drawn = std::bit_cast<T>(bits >> 9 | 0x4B000000U);
    const T kept = xsimd::select(drawn < T(bar), T(0.0F), load<T>(from + i) * scale);
    store(to + i, write == Write::Add ? load<T>(to + i) + kept : kept);
  });
}

}  // namespace triplelab
