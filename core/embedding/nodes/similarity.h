#pragma once

#include <cstdint>
#include <span>

#include "base/ragged.h"
#include "base/random.h"

namespace triplelab {

// How alike two nodes of a plain graph are: the matrix S that a node embedding reconstructs. Rows are made
// when they are needed, so nothing grows with the square of the nodes. A node is never compared with itself.
class Similarity {
 public:
  enum class Kind : uint8_t {
    Walks,      // The share of the steps of random walks from u that end at v.
    Adjacency,  // 1 if an edge joins them.
    Overlap,    // Jaccard's: shared neighbours over all the neighbours of either.
  };

  struct Walks {
    int count;
    int length;
    Random random;
  };

  Similarity(Ragged<Id> neighbours, Kind kind, Walks walks)
      : neighbours_(std::move(neighbours)), kind_(kind), walks_(walks) {}

  Kind kind() const { return kind_; }
  int edgeCount() const { return countOf(neighbours_.items) / 2; }
  // `row` has room for every node.
  void fillRowOf(Id node, std::span<float> row) const;

 private:
  void countOverlaps(Id node, std::span<float> row) const;
  void countVisits(Id node, std::span<float> row) const;

  Ragged<Id> neighbours_;
  Kind kind_;
  Walks walks_;
};

}  // namespace triplelab
