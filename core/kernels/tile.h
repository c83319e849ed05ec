#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "kernels/lanes.h"

namespace triplelab {

// Eight sums and six operands just fit V8's registers; a taller tile spills.
constexpr int kTileHeight = 4;
constexpr int kTileWidth = 2 * kLanes;

template <class Sum>
using TileSums = std::array<std::array<Sum, 2>, kTileHeight>;

// The inner loop of all products. Each round takes one 32-bit word for each of the tile's rows from `left`
// and one for each of its columns from `right`, adds term(row's word, columns' words) to the sums, and moves
// both pointers on.
template <class Number, class Sum, class Term>
[[gnu::always_inline]] inline void accumulateTile(const Number*& left, const Number*& right, int rounds,
                                                  TileSums<Sum>& sums, const Term& term) {
  constexpr ptrdiff_t kPerWord = sizeof(int32_t) / sizeof(Number);
  using Batch = xsimd::make_sized_batch_t<Number, kLanes * kPerWord>;
  const Number* const end = right + rounds * kPerWord * kTileWidth;
#pragma GCC unroll 1
  for (; right != end; right += kPerWord * kTileWidth) {
    const auto low = Batch::load_unaligned(right);
    const auto high = Batch::load_unaligned(right + Batch::size);
    for (auto& row : sums) {
      int32_t word = 0;
      std::memcpy(&word, left, sizeof word);
      left += kPerWord;
      const auto spread = xsimd::bitwise_cast<Number>(IntLanes(word));
      row[0] += term(spread, low);
      row[1] += term(spread, high);
    }
  }
}

}  // namespace triplelab
