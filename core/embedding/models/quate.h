#pragma once

#include "embedding/model.h"

namespace triplelab {

// Zhang et al. 2019. Its rotations do not commute, and dividing by their length leaves them no scale.
class QuatE final : public Model {
 public:
  static constexpr ModelType kType{
      "quate",
      "QuatE",
      Family::Bilinear,
      "Σᵢ ⟨hᵢ ⊗ rᵢ / |rᵢ|, tᵢ⟩",
      "Coordinates are quaternions, and a relation turns each in four dimensions towards the tail.",
      makeModel<QuatE>,
      {.dimension = 0.5, .regularisation = 2}};

  explicit QuatE(const Options& options)
      : Model(RowLayout::of(Numbers::Quaternions, options), RowLayout::of(Numbers::Rotations, options),
              Comparison::Dot) {}

  // ⟨h ⊗ r, t⟩ = ⟨h, t ⊗ conj(r)⟩
  Var query(const QueryInputs& in) const override {
    const Var turns = unitQuaternions(in.relations);
    return hamiltonProduct(in.anchors, in.perQuery(in.asksForTails() ? turns : conjugate(turns, 4)));
  }
};

}  // namespace triplelab
