#pragma once

#include <cstdint>
#include <optional>

#include "learning/operations.h"
#include "learning/sparse_matrix.h"

// The operations of a network's layers. They share their rows out between threads, and take variables whose
// rows are not picked. A sparse matrix must last until the tape has been run backwards.
namespace triplelab {

// How a product ends: a bias of one row, and then a ReLU.
struct Finish {
  std::optional<Var> bias;
  bool relu = false;
};

// Zeroes each number with this probability and scales the others up. The key decides which.
struct Dropout {
  float rate = 0;
  uint32_t key = 0;
};

// x × weights
Var dense(const Var& x, const Var& weights, const Finish& finish = {});
// matrix × x, with dropout on the matrix's entries.
Var sparseProduct(const SparseMatrix& matrix, const Var& x, const Finish& finish = {}, Dropout dropout = {});
// The same with weights that are learned: a row for each entry, and a column for each equally wide piece of
// x.
Var weightedProduct(const SparseMatrix& pattern, Transpose transpose, const Var& weights, const Var& x,
                    const Finish& finish = {});
// Such weights: over each row's entries, the softmax of leakyRelu(ofRows[row] + ofColumns[column]).
Var attention(const SparseMatrix& pattern, const Var& ofRows, const Var& ofColumns, float slope);
// For each row of the pattern, the greatest numbers in the rows of x that it lists, or zeros if it lists
// none.
Var maximum(const SparseMatrix& pattern, const Var& x);

// For each i, the dot product of b[ofB[i]] with each equally wide piece of a[ofA[i]]. The ids must last.
Var pairProducts(const Var& a, std::span<const Id> ofA, const Var& b, std::span<const Id> ofB);
// Adds up the equally wide pieces of each row.
Var sumPieces(const Var& x, int pieces);

Var dropout(const Var& x, Dropout dropout);
Var softmaxRows(const Var& x);

// These give mean 0 and variance 1. The second writes the columns' means and variances in two rows.
constexpr float kLeastVariance = 1e-5F;
Var standardiseRows(const Var& x);
Var standardiseColumns(const Var& x, Rows moments);
// Each row of x, times the one row of `scale`.
Var scaleColumns(const Var& x, const Var& scale, const Finish& finish);

Var constant(Tape& tape, int rows, int width, float value);
// These copy nothing. The rows must lie end to end for the second.
inline Var firstRows(const Var& x, int count) {
  return {x.tape, x.value.slice({0, count}), x.gradient.slice({0, count})};
}
inline Var reshape(const Var& x, int width) {
  const int rows = countOf(x.value.all()) / width;
  return {x.tape, {x.value.data, rows, width, width}, {x.gradient.data, rows, width, width}};
}

}  // namespace triplelab
