#pragma once

// Scores, losses and penalties as the papers write them, in double precision, sharing nothing with the core.

#include <cmath>
#include <complex>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "learning/loss.h"

namespace triplelab::formulas {

using Row = std::span<const double>;

inline std::complex<double> complexAt(Row row, size_t i) { return {row[i], row[row.size() / 2 + i]}; }

inline double score(const std::string& model, int norm, Row h, Row r, Row t) {
  double sum = 0;
  if (model == "distmult") {
    for (size_t i = 0; i < h.size(); ++i) sum += h[i] * r[i] * t[i];
    return sum;
  }
  if (model == "complex") {
    for (size_t i = 0; i < h.size() / 2; ++i)
      sum += (complexAt(h, i) * complexAt(r, i) * std::conj(complexAt(t, i))).real();
    return sum;
  }
  if (model != "transe" && model != "rotate") throw std::logic_error("Add the formula of " + model);
  for (size_t i = 0; i < r.size(); ++i) {
    const double gap = model == "transe"
                           ? std::abs(h[i] + r[i] - t[i])
                           : std::abs(complexAt(h, i) * std::polar(1.0, r[i]) - complexAt(t, i));
    sum += norm == 1 ? gap : gap * gap;
  }
  return norm == 1 ? -sum : -std::sqrt(sum);
}

inline std::vector<double> negativeWeights(Row negatives, double temperature) {
  std::vector<double> weights;
  double total = 0;
  for (const double negative : negatives) total += weights.emplace_back(std::exp(temperature * negative));
  for (double& weight : weights) weight /= total;
  return weights;
}

inline double loss(const ContrastiveLoss& settings, Row answers, Row negatives, Row weights, double mass) {
  const auto logSigmoid = [](double x) { return -std::log1p(std::exp(-x)); };
  double partition = 0;
  for (const Row row : {answers, negatives}) {
    for (const double score : row) partition += std::exp(score);
  }
  double sum = 0;
  for (const double answer : answers) {
    if (settings.kind == ContrastiveLoss::Kind::CrossEntropy) sum -= std::log(std::exp(answer) / partition);
    if (settings.kind == ContrastiveLoss::Kind::Logistic) sum -= logSigmoid(answer + settings.offset);
    if (settings.kind != ContrastiveLoss::Kind::Margin) continue;
    for (size_t n = 0; n < negatives.size(); ++n)
      sum += weights[n] * std::max(0.0, settings.margin - answer + negatives[n]);
  }
  if (settings.kind != ContrastiveLoss::Kind::Logistic) return sum;
  for (size_t n = 0; n < negatives.size(); ++n)
    sum -= mass * weights[n] * logSigmoid(-(negatives[n] + settings.offset));
  return sum;
}

inline double penalty(Row row, bool complex, int power) {
  double sum = 0;
  for (size_t i = 0; i < (complex ? row.size() / 2 : row.size()); ++i) {
    sum += std::pow(complex ? std::abs(complexAt(row, i)) : std::abs(row[i]), power);
  }
  return sum;
}

}  // namespace triplelab::formulas
