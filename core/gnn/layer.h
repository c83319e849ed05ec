#pragma once

#include <variant>

#include "gnn/field.h"
#include "gnn/pass.h"
#include "gnn/weights.h"

namespace triplelab::gnn {

// Sparse features, or the vectors of the layer before.
using LayerInput = std::variant<const SparseMatrix*, Var>;

// Every kind of layer transforms each node's vector, and then sums the messages that reach a node, with these
// weights for a neighbour j of i, and for i itself:
//   GCN        1 / √((dᵢ + 1)(dⱼ + 1)) for both
//   GraphSAGE  1 / dᵢ, and 1 with another matrix
//   GAT        the softmax of leakyRelu(aᵀWhᵢ + bᵀWhⱼ), for each head
//   GIN        1 for both, and then a ReLU and a second linear map
//   R-GCN      1 / the number of i's messages of that type, with the type's matrix, and 1 with another
//   MLP        0 and 1
class Layer {
 public:
  struct Shape {
    int inputs;
    int outputs;
    bool sparse;     // Whether the input is.
    bool activates;  // With normalisation and a ReLU.
    bool skips;
  };

  Layer(const std::string& name, const LayerSettings& settings, Shape shape, Weights& weights);

  // Gives a row for each receiver.
  Var apply(Pass& pass, const Messages& messages, LayerInput input) const;

  std::optional<int> bias() const { return bias_; }

 private:
  Var aggregate(Pass& pass, const Messages& messages, const Finish& finish, Pass::Record& record) const;
  Var normalise(Pass& pass, const Var& x) const;

  LayerSettings settings_;
  Shape shape_;
  int heads_ = 1;
  bool normalises_;
  // The numbers of its tensors. Which there are depends on the kind.
  int transform_;
  std::optional<int> bias_;
  int speaking_ = 0;
  int hearing_ = 0;
  int coefficients_ = 0;
  int own_ = 0;
  int second_ = 0;
  int secondBias_ = 0;
  std::optional<int> projection_;
  int scale_ = 0;
  int shift_ = 0;
  int mean_ = 0;
  int variance_ = 0;
};

}  // namespace triplelab::gnn
