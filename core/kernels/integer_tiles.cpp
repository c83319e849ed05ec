#include "kernels/integer_tiles.h"

#include <array>
#include <cstring>

#include "kernels/lanes.h"

namespace triplelab {
namespace {

using Shorts = xsimd::make_sized_batch_t<int16_t, 8>;
using Ints = xsimd::make_sized_batch_t<int32_t, 4>;

template <class T>
using Sums = std::array<std::array<T, 2>, IntegerTile::kQueries>;

// xsimd lacks this one: multiply, then add neighbours in 32 bits.
Ints dotPairs(Shorts a, Shorts b) {
#if defined(__wasm_simd128__) && !XSIMD_WITH_SSE2
  return wasm_i32x4_dot_i16x8(a, b);
#elif XSIMD_WITH_SSE2
  return _mm_madd_epi16(a, b);
#else
  return vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
#endif
}

template <class T, class Term>
[[gnu::always_inline]] inline void accumulate(const int16_t*& queries, const int16_t*& candidates, int pairs,
                                              Sums<T>& sums, const Term& term) {
  constexpr ptrdiff_t kStep = ptrdiff_t{2} * IntegerTile::kCandidates;
  const int16_t* const end = candidates + pairs * kStep;
#pragma GCC unroll 1
  for (; candidates != end; candidates += kStep) {
    const auto low = Shorts::load_unaligned(candidates);
    const auto high = Shorts::load_unaligned(candidates + Shorts::size);
    for (auto& row : sums) {
      int32_t pair = 0;
      std::memcpy(&pair, queries, sizeof pair);
      queries += 2;
      const auto query = xsimd::bitwise_cast<int16_t>(Ints(pair));
      row[0] += term(query, low);
      row[1] += term(query, high);
    }
  }
}

}  // namespace

void IntegerTile::sumProducts(const int16_t* queries, const int16_t* candidates, int pairs, const int32_t* start,
                              int32_t* out, int stride) {
  Sums<Ints> sums;
  sums.fill({Ints::load_unaligned(start), Ints::load_unaligned(start + Ints::size)});
  accumulate(queries, candidates, pairs, sums, dotPairs);
  for (const auto& row : sums) {
    row[0].store_unaligned(out);
    row[1].store_unaligned(out + Ints::size);
    out += stride;
  }
}

void IntegerTile::sumMinima(const int16_t* queries, const int16_t* candidates, int pairs, const int32_t* start,
                            int32_t* out, int stride) {
  constexpr int kPairsWithoutOverflow = INT16_MAX / kMinimaLimit;
  for (int done = 0; done < pairs; done += kPairsWithoutOverflow) {
    Sums<Shorts> sums;
    sums.fill({Shorts(0), Shorts(0)});
    accumulate(queries, candidates, std::min(kPairsWithoutOverflow, pairs - done), sums,
               [](Shorts a, Shorts b) { return xsimd::min(a, b); });
    int32_t* to = out;
    for (const auto& row : sums) {
      const int32_t* before = done == 0 ? start : to;
      (Ints::load_unaligned(before) + dotPairs(row[0], Shorts(1))).store_unaligned(to);
      (Ints::load_unaligned(before + Ints::size) + dotPairs(row[1], Shorts(1))).store_unaligned(to + Ints::size);
      to += stride;
    }
  }
}

}  // namespace triplelab
