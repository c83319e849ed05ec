#pragma once

#include "gnn/message_graph.h"
#include "gnn/settings.h"
#include "learning/sparse_matrix.h"

namespace triplelab::gnn {

// The graph's columns that can be inputs of this task.
std::vector<const Column*> inputColumns(const Task& task, const Options& options);

// Each node's input, as a sparse row. Scales and categories come from the nodes that training sees.
class Features {
 public:
  Features(const Task& task, const Options& options);

  int width() const { return countOf(names_) + identities_; }
  std::string nameOf(int input) const;
  std::span<const Column* const> columns() const { return columns_; }
  // Whether the inputs are many and mostly zero, like a bag of words.
  bool isBag() const { return isBag_; }

  // Degrees are those of the edges on show.
  void addRow(Id node, const MessageGraph& shown, SparseMatrix& rows) const;

 private:
  void encodeSizes(const Task& task);
  void encodeGiven(const Task& task, const Options& options);

  const AttributedGraph& graph_;
  InputParts parts_;
  int firstDegree_ = 0;
  std::vector<const Column*> columns_;
  std::vector<std::string> names_;
  int identities_ = 0;
  Ragged<FeatureValue> given_;
  int sizeInput_ = 0;
  std::vector<float> sizes_;  // For each graph, or empty.
  bool isBag_ = false;
};

}  // namespace triplelab::gnn
