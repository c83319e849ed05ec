#include "kernels/row_products.h"

#include <array>

namespace triplelab {
namespace {

// The sums of a strip of one row, kept in registers.
template <class T, int Count>
struct Strip {
  [[gnu::always_inline]] void begin(const Destination& to, int row) {
    if (!to.start.data) {
      sums.fill(T(0.0F));
      return;
    }
    const float* const start = to.start.data + static_cast<ptrdiff_t>(row) * to.start.stride;
    for (int j = 0; j < Count; ++j) sums[j] = load<T>(start + j * kFloatsIn<T>);
  }

  // A NaN passes the ReLU, so that divergence shows.
  [[gnu::always_inline]] void end(const Destination& to, int row) {
    float* const out = to.out.data + static_cast<ptrdiff_t>(row) * to.out.stride;
    if (to.relu) {
      for (T& sum : sums) sum = xsimd::select(sum < T(0.0F), T(0.0F), sum);
    }
    for (int j = 0; j < Count; ++j) store(out + j * kFloatsIn<T>, sums[j]);
  }

  std::array<T, Count> sums;
};

struct StridedFactor {
  const float* data;
  int rowStep;
  int depthStep;
};

template <class T, int Count, int Height>
[[gnu::noinline]] void denseStrips(StridedFactor left, ConstRows right, Destination to, Range rows) {
  for (int row = rows.begin; row < rows.end; row += Height) {
    std::array<Strip<T, Count>, Height> strips;
    for (int i = 0; i < Height; ++i) strips[i].begin(to, row + i);
    const float* factors = left.data + static_cast<ptrdiff_t>(row) * left.rowStep;
    const float* line = right.data;
#pragma GCC unroll 1
    for (int k = right.count; k > 0; --k, factors += left.depthStep, line += right.stride) {
      std::array<T, Count> values;
      for (int j = 0; j < Count; ++j) values[j] = load<T>(line + j * kFloatsIn<T>);
      for (int i = 0; i < Height; ++i) {
        const T factor(factors[i * left.rowStep]);
        for (int j = 0; j < Count; ++j) strips[i].sums[j] += factor * values[j];
      }
    }
    for (int i = Height - 1; i >= 0; --i) strips[i].end(to, row + i);
  }
}

template <class T, int Count>
[[gnu::noinline]] void sparseStrips(SparseRows left, ConstRows right, Destination to) {
  for (int row = 0; row < to.out.count; ++row) {
    Strip<T, Count> strip;
    strip.begin(to, row);
#pragma GCC unroll 1
    for (int k = left.starts[row], end = left.starts[row + 1]; k < end; ++k) {
      const T weight(left.weights[k * left.weightStride]);
      const float* const line = right.data + static_cast<ptrdiff_t>(left.others[k]) * right.stride;
      for (int j = 0; j < Count; ++j) strip.sums[j] += weight * load<T>(line + j * kFloatsIn<T>);
    }
    strip.end(to, row);
  }
}

// Covers the columns from `first` on with the widest strips that fit.
template <int Count, class Body>
void forEachStrip(int first, int width, const Body& body) {
  constexpr int kWidth = Count == 0 ? 1 : Count * kLanes;
  for (; first + kWidth <= width; first += kWidth) {
    body.template operator()<std::conditional_t<Count == 0, float, Lanes>, std::max(Count, 1)>(
        Range{first, first + kWidth});
  }
  if constexpr (Count > 0) forEachStrip<Count / 2>(first, width, body);
}

}  // namespace

void multiplyDense(ConstRows left, Transpose transpose, ConstRows right, const Destination& to) {
  const StridedFactor factor = transpose == Transpose::Yes ? StridedFactor{left.data, 1, left.stride}
                                                           : StridedFactor{left.data, left.stride, 1};
  const int whole = to.out.count / kTileHeight * kTileHeight;
  forEachStrip<2>(0, right.width, [&]<class T, int Count>(Range strip) {
    denseStrips<T, Count, kTileHeight>(factor, right.columns(strip), to.columns(strip), {0, whole});
    denseStrips<T, Count, 1>(factor, right.columns(strip), to.columns(strip), {whole, to.out.count});
  });
}

void multiplySparse(const SparseRows& left, ConstRows right, const Destination& to) {
  forEachStrip<8>(0, right.width, [&]<class T, int Count>(Range strip) {
    sparseStrips<T, Count>(left, right.columns(strip), to.columns(strip));
  });
}

}  // namespace triplelab
