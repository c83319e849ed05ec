#include "kernels/integer_tiles.h"

#include "kernels/tile.h"

namespace triplelab {
namespace {

using Shorts = xsimd::make_sized_batch_t<int16_t, 8>;

// xsimd lacks this one: multiply, then add neighbours in 32 bits.
IntLanes dotPairs(Shorts a, Shorts b) {
#if XSIMD_WITH_SSE2
  return _mm_madd_epi16(a, b);
#else
  return vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
#endif
}

}  // namespace

void sumProducts(const int16_t* queries, const int16_t* candidates, int pairs, const int32_t* start,
                 int32_t* out, int stride) {
  TileSums<IntLanes> sums;
  sums.fill({IntLanes::load_unaligned(start), IntLanes::load_unaligned(start + IntLanes::size)});
  accumulateTile(queries, candidates, pairs, sums, dotPairs);
  for (const auto& row : sums) {
    row[0].store_unaligned(out);
    row[1].store_unaligned(out + IntLanes::size);
    out += stride;
  }
}

void sumMinima(const int16_t* queries, const int16_t* candidates, int pairs, const int32_t* start,
               int32_t* out, int stride) {
  constexpr int kPairsWithoutOverflow = INT16_MAX / kMinimaLimit;
  for (int done = 0; done < pairs; done += kPairsWithoutOverflow) {
    TileSums<Shorts> sums;
    sums.fill({Shorts(0), Shorts(0)});
    accumulateTile(queries, candidates, std::min(kPairsWithoutOverflow, pairs - done), sums,
                   [](Shorts a, Shorts b) { return xsimd::min(a, b); });
    int32_t* to = out;
    for (const auto& row : sums) {
      const int32_t* before = done == 0 ? start : to;
      (IntLanes::load_unaligned(before) + dotPairs(row[0], Shorts(1))).store_unaligned(to);
      (IntLanes::load_unaligned(before + IntLanes::size) + dotPairs(row[1], Shorts(1)))
          .store_unaligned(to + IntLanes::size);
      to += stride;
    }
  }
}

}  // namespace triplelab
