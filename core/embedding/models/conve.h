#pragma once

#include <cmath>

#include "embedding/model.h"

namespace triplelab {

// Dettmers et al. 2018, without the paper's batch normalisation and dropout. The score of a fact is the mean
// of its tail query's and its reciprocal's.
class ConvE final : public Model {
 public:
  static constexpr ModelType kType{
      "conve",
      "ConvE",
      Family::Neural,
      "f(vec(f([h; r] ∗ filters)) W) · t + bₜ",
      "A small network reads head and relation as one image, and its output should point at the tail.",
      makeModel<ConvE>,
      {.learningRate = 1.0 / 3, .regularisation = 0.6, .epochs = 0.4, .penalisesQueries = true},
      true};

  explicit ConvE(const Options& options) : ConvE(options.integer("dimension"), options.integer("filters")) {}

  TapeUse tapeUse() const override { return {4 * projection_.rows + 12 * pointWidth(), pointWidth()}; }
  int pointWidth() const override { return relations().width; }

  // The query ends in a 1, which meets the candidate's bias.
  Var query(const QueryInputs& in) const override {
    static constexpr float kOne = 1;
    const Var ones = in.anchors.tape->input({&kOne, in.anchors.rows(), 1, 0});
    const Var images = join(columns(in.anchors, {0, pointWidth()}), in.perQuery(in.relations));
    const Var features = relu(convolution_(images, in.tensor(filters_)));
    return join(relu(matrixProduct(features, in.tensor(projection_))), ones);
  }

 private:
  ConvE(int dimension, int filters)
      : Model({Numbers::Real, {{"vector", dimension}, {"bias", 1}}}, {Numbers::Real, {{"vector", dimension}}},
              Comparison::Dot, 0.03F),
        convolution_(2 * linesOf(dimension), dimension / linesOf(dimension)),
        filters_(share("filters", convolution_.taps(), filters, deviationFor(convolution_.taps()))),
        projection_(share("projection", convolution_.positions() * filters, dimension,
                          deviationFor(convolution_.positions() * filters))) {}

  // A vector is cut into as many lines as make the stacked image nearest to a square, and no taller.
  static int linesOf(int dimension) {
    int lines = 1;
    for (int more = 2; 2 * more * more <= dimension; ++more) lines = dimension % more == 0 ? more : lines;
    return lines;
  }

  // He's rule, which keeps the size of the numbers through a ReLU.
  static float deviationFor(int inputs) { return std::sqrt(2 / static_cast<float>(inputs)); }

  Convolution convolution_;
  SharedTensor filters_;
  SharedTensor projection_;
};

}  // namespace triplelab
