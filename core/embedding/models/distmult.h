#pragma once

#include "embedding/model.h"

namespace triplelab {

// Yang et al. 2015. Gives r(h, t) and r(t, h) the same score, so it cannot direct an edge.
class DistMult final : public Model {
 public:
  static constexpr ModelType kType{"distmult",
                                   "DistMult",
                                   Family::Bilinear,
                                   "Σᵢ hᵢ rᵢ tᵢ",
                                   "A relation weighs each coordinate of the product of head and tail.",
                                   makeModel<DistMult>,
                                   {.regularisation = 0.5}};

  explicit DistMult(const Options& options)
      : Model(RowLayout::of(Numbers::Real, options), RowLayout::of(Numbers::Real, options), Comparison::Dot) {
  }

  Var query(const QueryInputs& in) const override { return in.anchors * in.perQuery(in.relations); }

  // In floats (h r) t differs from (t r) h, which would turn the model's exact ties into noise.
  std::optional<float> scoreFact(const float* head, const float* relation, const float* tail) const override {
    float sum = 0;
    for (int i = 0; i < entities().width; ++i) sum += relation[i] * (head[i] * tail[i]);
    return sum;
  }
};

}  // namespace triplelab
