#pragma once

#include <array>
#include <type_traits>
#include <xsimd/xsimd.hpp>

#include "base/rows.h"

namespace triplelab {

// Four floats on every platform, as in WebAssembly, so that native builds sum in the same order.
constexpr int kLanes = 4;
using Lanes = xsimd::make_sized_batch_t<float, kLanes>;
using IntLanes = xsimd::make_sized_batch_t<int32_t, kLanes>;

template <class T>
constexpr int kFloatsIn = std::is_same_v<T, float> ? 1 : kLanes;

// Kernels are written once for T = Lanes and T = float; the second handles what is left of a row.
template <class T>
T load(const float* from) {
  if constexpr (std::is_same_v<T, float>) {
    return *from;
  } else {
    return T::load_unaligned(from);
  }
}

inline void store(float* to, float value) { *to = value; }
inline void store(float* to, Lanes value) { value.store_unaligned(to); }

template <class T>
void addTo(float* to, T value) {
  store(to, load<T>(to) + value);
}

// Calls body.operator()<T>(i) so as to cover [0, count).
template <class Body>
[[gnu::always_inline]] inline void forEachLane(int count, const Body& body) {
  int i = 0;
  for (; i + kLanes <= count; i += kLanes) body.template operator()<Lanes>(i);
#pragma GCC unroll 1
  for (; i < count; ++i) body.template operator()<float>(i);
}

// A sum over a forEachLane loop.
class LaneSum {
 public:
  void operator+=(Lanes terms) { lanes_ += terms; }
  void operator+=(float term) { rest_ += term; }
  float total() const { return xsimd::reduce_add(lanes_) + rest_; }

 private:
  Lanes lanes_ = 0.0F;
  float rest_ = 0;
};

// V8 turns memset and memcpy into calls that cost more than a short row does.
inline void fillRow(float* row, int width, float value) {
  forEachLane(width, [&]<class T>(int i) { store(row + i, T(value)); });
}

inline void copyRow(const float* from, int width, float* to) {
  forEachLane(width, [&]<class T>(int i) { store(to + i, load<T>(from + i)); });
}

inline void addRows(const float* a, const float* b, int width, float* sum) {
  forEachLane(width, [&]<class T>(int i) { store(sum + i, load<T>(a + i) + load<T>(b + i)); });
}

inline void scaleRow(float* row, int width, float factor) {
  forEachLane(width, [&]<class T>(int i) { store(row + i, load<T>(row + i) * factor); });
}

inline void addScaled(const float* from, int width, float factor, float* to) {
  forEachLane(width, [&]<class T>(int i) { addTo(to + i, load<T>(from + i) * factor); });
}

inline float dotRows(const float* a, const float* b, int width) {
  LaneSum sum;
  forEachLane(width, [&]<class T>(int i) { sum += load<T>(a + i) * load<T>(b + i); });
  return sum.total();
}

inline bool allFinite(std::span<const float> values) {
  LaneSum zero;  // Infinity and NaN times zero are NaN.
  forEachLane(countOf(values), [&]<class T>(int i) { zero += load<T>(&values[i]) * 0.0F; });
  return zero.total() == 0;
}

// A table of more numbers than this does not stay in a core's own cache.
inline bool staysInCache(ConstRows table) { return int64_t{table.count} * table.width <= 1 << 16; }

// WebAssembly has no prefetch. Reading a word of each cache line, with nothing else in between, lets the
// misses overlap.
template <class RowAt>
void prefetchRows(int count, int width, const RowAt& rowAt) {
  constexpr int kFloatsPerLine = 16;
  for (int first = 0; first < count && width > 0; first += 4) {
    std::array<const volatile float*, 4> rows{};
    for (int j = 0; j < 4; ++j) rows[j] = rowAt(std::min(first + j, count - 1));
    const auto touch = [&](int i) {
      for (const volatile float* row : rows) static_cast<void>(row[i] + 0);
    };
    for (int i = 0; i < width; i += kFloatsPerLine) touch(i);
    touch(width - 1);
  }
}

inline void prefetchRows(ConstRows rows) {
  prefetchRows(rows.count, rows.width, [&](int i) { return rows[i]; });
}

}  // namespace triplelab
