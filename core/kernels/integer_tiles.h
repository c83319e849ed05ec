#pragma once

#include <cstdint>

namespace triplelab {

// Five queries against eight candidates in 16-bit integers, which do twice the work of floats an instruction.
// Both are packed in pairs of numbers: the first pair of every row, then the second pair of every row.
struct IntegerTile {
  static constexpr int kQueries = 5;
  static constexpr int kCandidates = 8;
  // sumMinima adds in 16 bits for a while, so it needs numbers of at most this size.
  static constexpr int kMinimaLimit = 2047;

  // out[query × stride + candidate] = start[candidate] + Σ q c
  static void sumProducts(const int16_t* queries, const int16_t* candidates, int pairs, const int32_t* start,
                          int32_t* out, int stride);
  // out[query × stride + candidate] = start[candidate] + Σ min(q, c)
  static void sumMinima(const int16_t* queries, const int16_t* candidates, int pairs, const int32_t* start,
                        int32_t* out, int stride);
};

}  // namespace triplelab
