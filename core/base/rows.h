#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>
#include <xsimd/memory/xsimd_aligned_allocator.hpp>

namespace triplelab {

using Id = int32_t;

template <class Container>
int countOf(const Container& container) {
  return static_cast<int>(container.size());
}

constexpr int divideUp(int total, int part) { return (total + part - 1) / part; }

// The half-open interval [begin, end).
struct Range {
  int begin = 0;
  int end = 0;

  int size() const { return end - begin; }

  // The i-th of the pieces of the given length that cover [0, total).
  static Range piece(int i, int length, int total) { return {i * length, std::min(total, (i + 1) * length)}; }
};

template <class T>
std::span<T> slice(std::span<T> items, Range range) {
  return items.subspan(range.begin, range.size());
}

// A view of rows of floats. It can pick rows out of a table, so that looking up embeddings copies nothing.
template <class Float>
struct RowsOf {
  Float* data = nullptr;
  int count = 0;
  int width = 0;
  int stride = 0;
  const Id* picked = nullptr;

  Float* operator[](int i) const { return data + static_cast<ptrdiff_t>(picked ? picked[i] : i) * stride; }

  std::span<Float> row(int i) const { return {(*this)[i], static_cast<size_t>(width)}; }

  // For rows that lie end to end.
  std::span<Float> all() const {
    assert(!picked && stride == width);
    return {data, static_cast<size_t>(count) * width};
  }

  RowsOf pick(std::span<const Id> ids) const {
    assert(!picked);
    return {data, countOf(ids), width, stride, ids.data()};
  }

  RowsOf slice(Range rows) const {
    if (picked) return {data, rows.size(), width, stride, picked + rows.begin};
    return {(*this)[rows.begin], rows.size(), width, stride};
  }

  RowsOf columns(Range range) const { return {data + range.begin, count, range.size(), stride, picked}; }

  operator RowsOf<const float>() const { return {data, count, width, stride, picked}; }
};

using Rows = RowsOf<float>;
using ConstRows = RowsOf<const float>;

template <class T>
using AlignedVector = std::vector<T, xsimd::aligned_allocator<T, 64>>;

// Owns rows of floats. It never shrinks, so that one used as scratch stops allocating after the first steps.
class Matrix {
 public:
  Matrix() = default;
  Matrix(int count, int width) { reshape(count, width); }

  // New storage is zero; old storage keeps whatever it held.
  Rows reshape(int count, int width) {
    count_ = count;
    width_ = width;
    const size_t needed = static_cast<size_t>(count) * width;
    if (needed > values_.size()) values_.resize(needed);
    return rows();
  }

  Rows rows() { return {values_.data(), count_, width_, width_}; }
  ConstRows rows() const { return {values_.data(), count_, width_, width_}; }
  std::span<float> values() { return {values_.data(), static_cast<size_t>(count_) * width_}; }
  std::span<const float> values() const { return {values_.data(), static_cast<size_t>(count_) * width_}; }

 private:
  AlignedVector<float> values_;
  int count_ = 0;
  int width_ = 0;
};

}  // namespace triplelab
