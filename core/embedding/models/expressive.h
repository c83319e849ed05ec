#pragma once

#include <cmath>

#include "embedding/model.h"

namespace triplelab {

// Pavlović and Sallinger 2023, without the paper's tanh. The one model here that captures both composition
// and hierarchy. The sign of a half-width is ignored.
class ExpressivE final : public Model {
 public:
  static constexpr ModelType kType{
      "expressive",
      "ExpressivE",
      Family::Translational,
      "−‖D(h − cₕ − sₜ ∘ t, t − cₜ − sₕ ∘ h)‖",
      "In each plane of head against tail, a relation is where two slanted bands cross.",
      makeModel<ExpressivE>,
      {.learningRate = 2.0 / 3, .epochs = 0.5}};

  explicit ExpressivE(const Options& options)
      : Model(RowLayout::of(Numbers::Real, options),
              RowLayout::of(
                  Numbers::Real, options,
                  {"headCentre", "tailCentre", "headSlope", "tailSlope", "headHalfWidth", "tailHalfWidth"}),
              options.integer("norm") == 1 ? Comparison::Bands : Comparison::EuclideanBands) {}

  // The candidate lies in its own band around centre + slope × anchor, and its slope × candidate lies in the
  // anchor's band around anchor − centre.
  Var query(const QueryInputs& in) const override {
    enum Field : uint8_t { Centre, Slope, HalfWidth };
    const Side anchor = opposite(in.side);
    const auto of = [&](Field field, Side side) {
      const Var values = piece(in.relations, 2 * field + (side == Side::Tail ? 1 : 0), 6);
      return in.perQuery(field == HalfWidth ? abs(values) : values);
    };
    const Var ownBand = join(of(Centre, in.side) + of(Slope, anchor) * in.anchors, of(HalfWidth, in.side));
    const Var anchorsBand = join(in.anchors - of(Centre, anchor), of(HalfWidth, anchor));
    return join(join(ownBand, anchorsBand), of(Slope, in.side));
  }

  std::optional<bool> encloses(const float* head, const float* relation, const float* tail) const override {
    const int n = entities().width;
    for (int i = 0; i < n; ++i) {
      const float* const r = relation + i;
      if (std::abs(head[i] - r[0] - r[3 * n] * tail[i]) > std::abs(r[4 * n])) return false;
      if (std::abs(tail[i] - r[n] - r[2 * n] * head[i]) > std::abs(r[5 * n])) return false;
    }
    return true;
  }
};

}  // namespace triplelab
