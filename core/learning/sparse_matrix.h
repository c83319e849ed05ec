#pragma once

#include <vector>

#include "kernels/row_products.h"

namespace triplelab {

// A sparse matrix by its rows or by its columns. Entries are numbered in the order they were added.
struct SparseLines {
  std::vector<int> starts{0};
  std::vector<Id> others;
  std::vector<int> entries;
  std::vector<float> weights;

  int count() const { return countOf(starts) - 1; }
  Range range(int line) const { return {starts[line], starts[line + 1]}; }
};

// Filled row by row. It is kept by columns too, so that gradients are gathered, which threads can share out,
// and not scattered.
class SparseMatrix {
 public:
  void clear();
  void add(Id column, float weight) {
    rows_.others.push_back(column);
    rows_.weights.push_back(weight);
  }
  void endRow() { rows_.starts.push_back(entryCount()); }
  // With one entry.
  void addRow(Id column, float weight) {
    add(column, weight);
    endRow();
  }
  void finish(int columns);

  int entryCount() const { return countOf(rows_.others); }
  const SparseLines& rows() const { return rows_; }
  const SparseLines& columns() const { return columns_; }

 private:
  SparseLines rows_;
  SparseLines columns_;
};

}  // namespace triplelab
