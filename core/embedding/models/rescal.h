#pragma once

#include "embedding/model.h"

namespace triplelab {

// Nickel et al. 2011. Every other bilinear model is this one with some entries of the matrix tied or zero.
class Rescal final : public Model {
 public:
  static constexpr ModelType kType{"rescal",
                                   "RESCAL",
                                   Family::Bilinear,
                                   "hᵀ M t",
                                   "A relation is a full matrix: it weighs every pair of coordinates.",
                                   makeModel<Rescal>,
                                   {.learningRate = 0.2, .penalisesQueries = true}};

  explicit Rescal(const Options& options)
      : Model(RowLayout::of(Numbers::Real, options),
              {Numbers::Real, {{"matrix", options.integer("dimension") * options.integer("dimension")}}},
              Comparison::Dot) {}

  // For anything that has a matrix for each relation.
  static Var queryWith(const Var& matrices, const QueryInputs& in) {
    return in.asksForTails() ? vectorTimesMatrix(in.anchors, in.perQuery(matrices))
                             : matrixTimesVector(in.perQuery(matrices), in.anchors);
  }

  Var query(const QueryInputs& in) const override { return queryWith(in.relations, in); }
};

}  // namespace triplelab
