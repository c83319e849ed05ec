#pragma once

#include "base/rows.h"
#include "kernels/matmul.h"

namespace triplelab {

// Dot products of a batch's queries with candidates that all of them share, and their gradients, as three
// matrix products. Within a stage, threads may work on different ranges at the same time.
class CommonProduct {
 public:
  void reshape(int queries, int candidates, int width) {
    candidateColumns_.reshape(width, candidates);
    candidateRows_.reshape(candidates, width);
    queryRows_.reshape(queries, width);
    slopes_.reshape(queries, candidates);
    candidateGradients_.reshape(candidates, width);
  }

  // Stage 1.
  void setCandidates(int first, ConstRows candidates) {
    candidateColumns_.setColumns(first, candidates);
    candidateRows_.setRows(first, candidates);
  }

  // Stage 2: score some queries, write the loss's slopes, and add to the queries' gradients.
  void score(int first, ConstRows queries, Rows scores) {
    queryRows_.setRows(first, queries);
    multiply(queries, Transpose::No, candidateColumns_, scores);
  }
  Rows slopes(Range queries) { return slopes_.rows().slice(queries); }
  void addQueryGradients(Range queries, Rows gradients) {
    multiply(slopes(queries), Transpose::No, candidateRows_, gradients, Write::Add);
  }

  // Stage 3.
  void computeCandidateGradients(Range candidates) {
    multiply(slopes_.rows().columns(candidates), Transpose::Yes, queryRows_,
             candidateGradients_.rows().slice(candidates));
  }
  Rows candidateGradients() { return candidateGradients_.rows(); }

 private:
  PackedFactor candidateColumns_;
  PackedFactor candidateRows_;
  PackedFactor queryRows_;
  Matrix slopes_;
  Matrix candidateGradients_;
};

}  // namespace triplelab
