#pragma once

#include "embedding/model.h"

namespace triplelab {

// Chao et al. 2021. Entities have length 1, or else shrinking them all would make every fact true.
class PairRE final : public Model {
 public:
  static constexpr ModelType kType{
      "pairre",
      "PairRE",
      Family::Translational,
      "−‖h ∘ rₕ − t ∘ rₜ‖₁",
      "A relation stretches the head one way and the tail another: the two should then meet.",
      makeModel<PairRE>};

  explicit PairRE(const Options& options)
      : Model(RowLayout::of(Numbers::Direction, options),
              RowLayout::of(Numbers::Real, options, {"headScale", "tailScale"}), Comparison::Scaled) {}

  Var query(const QueryInputs& in) const override {
    const Var scales = in.perQuery(in.relations);
    const int anchors = in.asksForTails() ? 0 : 1;
    return join(in.anchors * piece(scales, anchors, 2), piece(scales, 1 - anchors, 2));
  }
};

}  // namespace triplelab
