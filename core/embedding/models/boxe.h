#pragma once

#include <cmath>

#include "embedding/model.h"

namespace triplelab {

// Abboud et al. 2020, with the L1 norm and without the paper's tanh. Fully expressive, and captures
// hierarchies, but not composition: a bump depends on the partner. The sign of a half-width is ignored.
class BoxE final : public Model {
 public:
  static constexpr ModelType kType{
      "boxe",
      "BoxE",
      Family::Translational,
      "−‖D(eₕ + bₜ; head box)‖₁ − ‖D(eₜ + bₕ; tail box)‖₁",
      "A relation is two boxes. Head and tail bump each other, and each should land in its box.",
      makeModel<BoxE>,
      {.margin = 0.75, .epochs = 0.5}};

  explicit BoxE(const Options& options)
      : Model(RowLayout::of(Numbers::Real, options, {"point", "bump"}),
              RowLayout::of(Numbers::Real, options,
                            {"headCentre", "tailCentre", "headHalfWidth", "tailHalfWidth"}),
              Comparison::Box) {}

  // Moving the boxes by the anchor leaves one box for the candidate's point and one for its bump.
  Var query(const QueryInputs& in) const override {
    const Var boxes = in.asksForTails()
                          ? join(swapHalves(piece(in.relations, 0, 2)), swapHalves(piece(in.relations, 1, 2)))
                          : in.relations;
    return join(in.perQuery(piece(boxes, 0, 2)) - swapHalves(in.anchors),
                in.perQuery(abs(piece(boxes, 1, 2))));
  }

  std::optional<bool> encloses(const float* head, const float* relation, const float* tail) const override {
    const int n = entities().width / 2;
    for (int i = 0; i < n; ++i) {
      if (std::abs(head[i] + tail[n + i] - relation[i]) > std::abs(relation[2 * n + i])) return false;
      if (std::abs(tail[i] + head[n + i] - relation[n + i]) > std::abs(relation[3 * n + i])) return false;
    }
    return true;
  }
};

}  // namespace triplelab
