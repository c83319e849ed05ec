#pragma once

#include "embedding/model.h"

namespace triplelab {

// Bordes et al. 2013. Cannot hold a symmetric relation, except by shrinking it to zero and accepting every
// loop.
class TransE final : public Model {
 public:
  static constexpr ModelType kType{"transe",
                                   "TransE",
                                   Family::Translational,
                                   "−‖h + r − t‖",
                                   "A relation is a step: head plus relation should land on the tail.",
                                   makeModel<TransE>};

  explicit TransE(const Options& options)
      : Model(RowLayout::of(Numbers::Real, options), RowLayout::of(Numbers::Real, options),
              options.integer("norm") == 1 ? Comparison::Manhattan : Comparison::Euclidean) {}

  bool relationsTranslate() const override { return true; }

  Var query(const QueryInputs& in) const override {
    return in.anchors + in.perQuery(in.asksForTails() ? in.relations : -in.relations);
  }
};

}  // namespace triplelab
