#pragma once

#include <cstdint>

#include "kernels/tile.h"

namespace triplelab {

// The right-hand factor of matrix products, packed once for many of them.
// Threads may fill different rows, or different columns, at the same time.
class PackedFactor {
 public:
  void reshape(int rows, int columns);
  void setRows(int first, ConstRows rows);
  // Each of the given rows becomes a column.
  void setColumns(int first, ConstRows columns);

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  // The columns from panel × kTileWidth on, row after row.
  const float* panel(int index) const { return panels_.rows()[index]; }

 private:
  Matrix panels_;
  int rows_ = 0;
  int columns_ = 0;
};

enum class Transpose : uint8_t { No, Yes };
enum class Write : uint8_t { Replace, Add };

// product = left × right, or leftᵀ × right. About twice as fast as Eigen's product in WebAssembly,
// and fastest when the product is a whole number of tiles.
void multiply(ConstRows left, Transpose transpose, const PackedFactor& right, Rows product,
              Write write = Write::Replace);

}  // namespace triplelab
