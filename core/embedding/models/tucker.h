#pragma once

#include <cmath>

#include "embedding/models/rescal.h"

namespace triplelab {

// Balažević et al. 2019, without the paper's batch normalisation and dropout.
class TuckER final : public Model {
 public:
  static constexpr ModelType kType{
      "tucker",
      "TuckER",
      Family::Bilinear,
      "Σᵢⱼₖ Wᵢⱼₖ hᵢ rⱼ tₖ",
      "RESCAL with matrices that relations mix from one shared stock, the core W.",
      makeModel<TuckER>,
      {.learningRate = 0.5, .penalisesQueries = true}};

  // The core has a row for each coordinate j of a relation, which holds the matrix over i and k.
  explicit TuckER(const Options& options)
      : Model(RowLayout::of(Numbers::Real, options),
              {Numbers::Real, {{"vector", options.integer("relationDimension")}}}, Comparison::Dot, 0.15F),
        core_(share("core", relations().width, entities().width * entities().width,
                    0.3F / std::sqrt(static_cast<float>(relations().width)))) {}

  TapeUse tapeUse() const override { return {3 * entities().width, 2 * core_.width}; }

  Var query(const QueryInputs& in) const override {
    const Var core = in.tensor({nullptr, 1, core_.rows * core_.width, 0, core_.offset});
    return Rescal::queryWith(vectorTimesMatrix(in.relations, repeat(core, in.relations.rows())), in);
  }

 private:
  SharedTensor core_;
};

}  // namespace triplelab
