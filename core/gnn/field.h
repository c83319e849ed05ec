#pragma once

#include "gnn/message_graph.h"
#include "gnn/settings.h"
#include "learning/sparse_matrix.h"

namespace triplelab::gnn {

// One layer's messages: a row for each receiver, and a column for each slot of each sender.
struct Messages {
  SparseMatrix weights;
  // With bases: a row for each message, which holds its weight in the column of its type.
  SparseMatrix types;
  // A row for each receiver, with a 1 for its own input. Without rows, the receivers are the first inputs.
  SparseMatrix own;
};

// The receptive field of some nodes. It lists them first, then their neighbours, and so on. Each layer
// computes only the first rows, which the later ones need, so nothing is computed that the result does not
// depend on.
class Field {
 public:
  // Starts afresh in a graph of this many nodes.
  void clear(int nodeCount);
  // Adds a node whose vector is wanted, and returns its row.
  Id add(Id node);
  // Finds the nodes that reach those, and each layer's messages.
  void grow(const MessageGraph& graph, const LayerSettings& settings);

  std::span<const Id> nodes() const { return nodes_; }
  Id rowOf(Id node) const { return rowOf_[node]; }
  // The rows that go into this layer, counting from 0. After the last come the wanted ones.
  int rowsInto(int layer) const { return reach_[std::min(countOf(reach_) - 1, layers_ - layer)]; }
  const Messages& messages(int layer) const {
    return messages_[std::min(countOf(messages_) - 1, layers_ - 1 - layer)];
  }

 private:
  void connect(const MessageGraph& graph, const LayerSettings& settings, int row, Messages& messages) const;

  std::vector<Id> nodes_;
  std::vector<Id> rowOf_;
  int layers_ = 0;
  // By hops, until no more nodes come.
  std::vector<int> reach_;
  std::vector<Messages> messages_;
};

}  // namespace triplelab::gnn
