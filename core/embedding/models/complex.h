#pragma once

#include "embedding/model.h"

namespace triplelab {

// Trouillon et al. 2016. Fully expressive, yet its relations cannot guarantee a composition rule.
class ComplEx final : public Model {
 public:
  static constexpr ModelType kType{
      "complex",
      "ComplEx",
      Family::Bilinear,
      "Re Σᵢ hᵢ rᵢ conj(tᵢ)",
      "DistMult on complex numbers: conjugating the tail gives an edge its direction.",
      makeModel<ComplEx>};

  explicit ComplEx(const Options& options)
      : Model(RowLayout::of(Numbers::Complex, options), RowLayout::of(Numbers::Complex, options),
              Comparison::Dot) {}

  // Re(q conj(c)) is the dot product of the rows, and Re(h r conj(t)) = Re(t conj(r) conj(h)).
  Var query(const QueryInputs& in) const override {
    return complexProduct(in.anchors,
                          in.perQuery(in.asksForTails() ? in.relations : conjugate(in.relations, 2)));
  }
};

}  // namespace triplelab
