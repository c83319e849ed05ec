#include "kernels/matmul.h"

#include <array>
#include <functional>

namespace triplelab {
namespace {

// With these, a packed block of the left factor and one panel of the right fit in the first cache together.
constexpr int kBlockDepth = 256;
constexpr int kBlockHeight = 8 * kTileHeight;

// Never inlined, since V8 optimises a function only between calls.
[[gnu::noinline]] void multiplyTile(const float* left, const float* right, int depth, bool accumulate,
                                    float* out, int stride) {
  TileSums<Lanes> sums;
  sums.fill({0.0F, 0.0F});
  accumulateTile(left, right, depth, sums, std::multiplies());
  // Last row first. The order decides how V8 schedules the loop above, and this one is a fifth faster.
  for (int i = kTileHeight - 1; i >= 0; --i) {
    float* const to = out + static_cast<ptrdiff_t>(i) * stride;
    store(to, accumulate ? load<Lanes>(to) + sums[i][0] : sums[i][0]);
    store(to + kLanes, accumulate ? load<Lanes>(to + kLanes) + sums[i][1] : sums[i][1]);
  }
}

void multiplyEdgeTile(const float* left, const float* right, int depth, bool accumulate, Rows out) {
  std::array<float, size_t{kTileHeight} * kTileWidth> whole{};
  multiplyTile(left, right, depth, false, whole.data(), kTileWidth);
  for (int i = 0; i < out.count; ++i) {
    for (int j = 0; j < out.width; ++j) out[i][j] = (accumulate ? out[i][j] : 0) + whole[i * kTileWidth + j];
  }
}

// Tiles that reach past the last row repeat it; their surplus results are dropped.
[[gnu::noinline]] void packTile(ConstRows left, Transpose transpose, Range rows, Range depths,
                                float* packed) {
  std::array<int, kTileHeight> row{};
  for (int i = 0; i < kTileHeight; ++i) row[i] = std::min(rows.begin + i, rows.end - 1);
  if (transpose == Transpose::Yes) {
    for (int k = depths.begin; k < depths.end; ++k, packed += kTileHeight) {
      const float* source = left[k];
      for (int i = 0; i < kTileHeight; ++i) packed[i] = source[row[i]];
    }
    return;
  }
  std::array<const float*, kTileHeight> sources{};
  for (int i = 0; i < kTileHeight; ++i) sources[i] = left[row[i]];
  for (int k = depths.begin; k < depths.end; ++k, packed += kTileHeight) {
    for (int i = 0; i < kTileHeight; ++i) packed[i] = sources[i][k];
  }
}

void multiplyBlock(ConstRows packedLeft, const PackedFactor& right, Range depths, bool accumulate,
                   Rows product) {
  for (int panel = 0; panel * kTileWidth < product.width; ++panel) {
    const float* packedRight = right.panel(panel) + static_cast<ptrdiff_t>(depths.begin) * kTileWidth;
    const Rows strip = product.columns(Range::piece(panel, kTileWidth, product.width));
    for (int tile = 0; tile < packedLeft.count; ++tile) {
      const Rows out = strip.slice(Range::piece(tile, kTileHeight, product.count));
      if (out.count == kTileHeight && out.width == kTileWidth) {
        multiplyTile(packedLeft[tile], packedRight, depths.size(), accumulate, out.data, out.stride);
      } else {
        multiplyEdgeTile(packedLeft[tile], packedRight, depths.size(), accumulate, out);
      }
    }
  }
}

}  // namespace

void PackedFactor::reshape(int rows, int columns) {
  rows_ = rows;
  columns_ = columns;
  panels_.reshape(divideUp(columns, kTileWidth), rows * kTileWidth);
}

void PackedFactor::setRows(int first, ConstRows rows) {
  const Rows panels = panels_.rows();
  for (int panel = 0; panel < panels.count; ++panel) {
    const ConstRows strip = rows.columns(Range::piece(panel, kTileWidth, columns_));
    float* to = panels[panel] + static_cast<ptrdiff_t>(first) * kTileWidth;
    for (int k = 0; k < rows.count; ++k, to += kTileWidth) {
      if (strip.width == kTileWidth) {
        copyRow(strip[k], kTileWidth, to);
      } else {
        copyRow(strip[k], strip.width, to);
      }
    }
  }
}

void PackedFactor::setColumns(int first, ConstRows columns) {
  for (int j = 0; j < columns.count; ++j) {
    float* to = panels_.rows()[(first + j) / kTileWidth] + (first + j) % kTileWidth;
    for (const float value : columns.row(j)) {
      *to = value;
      to += kTileWidth;
    }
  }
}

void multiply(ConstRows left, Transpose transpose, const PackedFactor& right, Rows product, Write write) {
  assert(!product.picked && product.width == right.columns());
  thread_local Matrix scratch;
  for (int block = 0; block * kBlockDepth < right.rows(); ++block) {
    const Range depths = Range::piece(block, kBlockDepth, right.rows());
    for (int first = 0; first < product.count; first += kBlockHeight) {
      const Range rows{first, std::min(first + kBlockHeight, product.count)};
      const Rows packed = scratch.reshape(divideUp(rows.size(), kTileHeight), depths.size() * kTileHeight);
      for (int tile = 0; tile < packed.count; ++tile) {
        packTile(left, transpose, {first + tile * kTileHeight, rows.end}, depths, packed[tile]);
      }
      multiplyBlock(packed, right, depths, block > 0 || write == Write::Add, product.slice(rows));
    }
  }
}

}  // namespace triplelab
