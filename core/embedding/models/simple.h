#pragma once

#include "embedding/model.h"

namespace triplelab {

// Kazemi and Poole 2018. Fully expressive, yet its relations cannot guarantee a composition rule.
class SimplE final : public Model {
 public:
  static constexpr ModelType kType{
      "simple",
      "SimplE",
      Family::Bilinear,
      "½ (⟨h₁, r, t₂⟩ + ⟨t₁, r′, h₂⟩)",
      "An entity has one vector as a head and one as a tail; a relation has one for each direction.",
      makeModel<SimplE>,
      {.regularisation = 0.4}};

  explicit SimplE(const Options& options)
      : Model(RowLayout::of(Numbers::Real, options, {"asHead", "asTail"}),
              RowLayout::of(Numbers::Real, options, {"forward", "inverse"}), Comparison::Dot) {}

  Var query(const QueryInputs& in) const override {
    const Var weights = in.asksForTails() ? swapHalves(in.relations) : in.relations;
    return swapHalves(in.anchors) * in.perQuery(weights * 0.5F);
  }
};

}  // namespace triplelab
