#pragma once

#include "embedding/model.h"

namespace triplelab {

// Sun et al. 2019. Norm 1 sums the moduli, as the authors do; norm 2 is PyKEEN's form.
// Rotations commute, so it cannot tell r1 then r2 from r2 then r1.
class RotatE final : public Model {
 public:
  static constexpr ModelType kType{
      "rotate",
      "RotatE",
      Family::Translational,
      "−‖h ∘ exp(iθ) − t‖",
      "A relation is a turn in each complex plane: it should turn the head onto the tail.",
      makeModel<RotatE>};

  explicit RotatE(const Options& options)
      : Model(RowLayout::of(Numbers::Complex, options), RowLayout::of(Numbers::Angles, options),
              options.integer("norm") == 1 ? Comparison::Moduli : Comparison::Euclidean) {}

  // A rotation keeps distances, so turning the tail back gives the same score as turning the head.
  Var query(const QueryInputs& in) const override {
    return complexProduct(in.anchors,
                          in.perQuery(unitComplex(in.asksForTails() ? in.relations : -in.relations)));
  }
};

}  // namespace triplelab
