#include "learning/sparse_matrix.h"

#include <numeric>

namespace triplelab {

void SparseMatrix::clear() {
  rows_.starts.resize(1);
  rows_.others.clear();
  rows_.weights.clear();
}

void SparseMatrix::finish(int columns) {
  rows_.entries.resize(entryCount());
  std::iota(rows_.entries.begin(), rows_.entries.end(), 0);

  // A counting sort. Each column's start serves as its cursor one place further on.
  std::vector<int>& starts = columns_.starts;
  starts.assign(columns + 2, 0);
  for (const Id column : rows_.others) ++starts[column + 2];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  columns_.others.resize(entryCount());
  columns_.entries.resize(entryCount());
  columns_.weights.resize(entryCount());
  for (Id row = 0; row < rows_.count(); ++row) {
    for (int entry = rows_.starts[row]; entry < rows_.starts[row + 1]; ++entry) {
      const int place = starts[rows_.others[entry] + 1]++;
      columns_.others[place] = row;
      columns_.entries[place] = entry;
      columns_.weights[place] = rows_.weights[entry];
    }
  }
  starts.pop_back();
}

}  // namespace triplelab
