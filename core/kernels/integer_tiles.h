#pragma once

#include <cstdint>

// A tile (tile.h) of queries against candidates in 16-bit integers, which do twice the work of floats an
// instruction. Both are packed in pairs of numbers: the first pair of every row, then the second pair of
// every row.
namespace triplelab {

// sumMinima adds in 16 bits for a while, so it needs numbers of at most this size.
constexpr int kMinimaLimit = 2047;

// out[query × stride + candidate] = start[candidate] + Σ q c
void sumProducts(const int16_t* queries, const int16_t* candidates, int pairs, const int32_t* start,
                 int32_t* out, int stride);
// out[query × stride + candidate] = start[candidate] + Σ min(q, c)
void sumMinima(const int16_t* queries, const int16_t* candidates, int pairs, const int32_t* start,
               int32_t* out, int stride);

}  // namespace triplelab
