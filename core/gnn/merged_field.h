#pragma once

#include <ankerl/unordered_dense.h>

#include "gnn/field.h"

namespace triplelab::gnn {

// In a set of small graphs, most nodes look like others for the first few hops, and so get the same vectors.
// This is a field of whole graphs with one row for each such kind of node: each Weisfeiler-Leman colour. It
// gives the same results with less work, unless dropout or a batch's statistics treat equal nodes unequally.
class MergedField {
 public:
  void merge(const Field& field, const SparseMatrix& features, const LayerSettings& settings);

  const SparseMatrix& features() const { return features_; }
  const Messages& messages(int layer) const { return messages_[layer]; }
  // A row for each node of the field, with a 1 for its colour after the last layer.
  const SparseMatrix& expansion() const { return expansion_; }

 private:
  void mergeInputs(const SparseLines& features);
  void mergeLayer(const Messages& all, const LayerSettings& settings, Messages& merged);
  // Returns whether the colour is new.
  bool paint(uint64_t hash);

  SparseMatrix features_;
  std::vector<Messages> messages_;
  SparseMatrix expansion_;
  ankerl::unordered_dense::map<uint64_t, Id> palette_;
  std::vector<Id> colours_;
  std::vector<Id> earlierColours_;
};

}  // namespace triplelab::gnn
