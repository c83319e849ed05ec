#pragma once

// Scores, losses and penalties as the papers write them, in double precision, sharing nothing with the core.

#include <algorithm>
#include <array>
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

// The i-th of `count` equally long pieces.
inline Row field(Row row, size_t i, size_t count) {
  return row.subspan(i * row.size() / count, row.size() / count);
}

using Quaternion = std::array<double, 4>;

inline Quaternion quaternionAt(Row row, size_t i) {
  return {field(row, 0, 4)[i], field(row, 1, 4)[i], field(row, 2, 4)[i], field(row, 3, 4)[i]};
}

inline double boxDistance(double x, double low, double high) {
  const double centre = (low + high) / 2;
  const double w = high - low + 1;
  if (x >= low && x <= high) return std::abs(x - centre) / w;
  return std::abs(x - centre) * w - (w - 1) * (w - 1 / w) / 2;
}

inline double aroundCentre(double x, double centre, double halfWidth) {
  return boxDistance(x, centre - std::abs(halfWidth), centre + std::abs(halfWidth));
}

// One fact's vectors, and all of the model's shared tensors end to end.
struct Inputs {
  Row h;
  Row r;
  Row t;
  Row shared;
  int filters;
};

// The coordinates of what a translational model takes the norm of.
inline std::vector<double> gaps(const std::string& model, const Inputs& in) {
  const Row h = in.h;
  const Row r = in.r;
  const Row t = in.t;
  std::vector<double> all;
  const size_t d = model == "rotate" || model == "boxe" ? h.size() / 2 : h.size();
  for (size_t i = 0; i < d; ++i) {
    if (model == "transe") all.push_back(h[i] + r[i] - t[i]);
    if (model == "rotate") all.push_back(std::abs(complexAt(h, i) * std::polar(1.0, r[i]) - complexAt(t, i)));
    if (model == "pairre") all.push_back(h[i] * r[i] - t[i] * r[d + i]);
    if (model == "boxe") {
      all.push_back(aroundCentre(h[i] + t[d + i], r[i], r[2 * d + i]));
      all.push_back(aroundCentre(t[i] + h[d + i], r[d + i], r[3 * d + i]));
    }
    if (model == "expressive") {
      all.push_back(aroundCentre(h[i] - r[i] - r[3 * d + i] * t[i], 0, r[4 * d + i]));
      all.push_back(aroundCentre(t[i] - r[d + i] - r[2 * d + i] * h[i], 0, r[5 * d + i]));
    }
  }
  return all;
}

inline double quatE(const Inputs& in) {
  double sum = 0;
  for (size_t i = 0; i < in.h.size() / 4; ++i) {
    const auto [a, b, c, d] = quaternionAt(in.h, i);
    const auto [p, q, u, v] = quaternionAt(in.r, i);
    const Quaternion product{a * p - b * q - c * u - d * v, a * q + b * p + c * v - d * u,
                             a * u - b * v + c * p + d * q, a * v + b * u - c * q + d * p};
    for (size_t part = 0; part < 4; ++part)
      sum += product[part] * quaternionAt(in.t, i)[part] / std::sqrt(p * p + q * q + u * u + v * v);
  }
  return sum;
}

inline double convE(const Inputs& in) {
  const size_t d = in.r.size();
  const size_t channels = in.filters;
  auto lines = static_cast<size_t>(std::sqrt(static_cast<double>(d) / 2));
  while (lines > 1 && d % lines != 0) --lines;
  const size_t width = d / std::max<size_t>(lines, 1);
  const size_t height = 2 * d / width;
  const auto pixel = [&](size_t y, size_t x) {
    return y * width < d ? in.h[y * width + x] : in.r[y * width + x - d];
  };
  const size_t tall = std::min<size_t>(3, height);
  const size_t wide = std::min<size_t>(3, width);
  std::vector<double> features;
  for (size_t y = 0; y + tall <= height; ++y) {
    for (size_t at = 0; at < (width - wide + 1) * channels; ++at) {
      double response = 0;
      for (size_t tap = 0; tap < tall * wide; ++tap)
        response +=
            pixel(y + tap / wide, at / channels + tap % wide) * in.shared[tap * channels + at % channels];
      features.push_back(std::max(0.0, response));
    }
  }
  const Row projection = in.shared.subspan(tall * wide * channels);
  double sum = in.t[d];
  for (size_t k = 0; k < d; ++k) {
    double hidden = 0;
    for (size_t i = 0; i < features.size(); ++i) hidden += features[i] * projection[i * d + k];
    sum += std::max(0.0, hidden) * in.t[k];
  }
  return sum;
}

// The weight of h[i] × t[k].
inline double matrixEntry(const std::string& model, const Inputs& in, size_t i, size_t k) {
  const size_t n = in.h.size();
  if (model == "distmult") return i == k ? in.r[i] : 0;
  if (model == "rescal") return in.r[i * n + k];
  if (model == "simple") return k == (i + n / 2) % n ? in.r[i] / 2 : 0;
  if (model != "tucker") throw std::logic_error("Add the formula of " + model);
  double sum = 0;
  for (size_t j = 0; j < in.r.size(); ++j) sum += in.shared[(j * n + i) * n + k] * in.r[j];
  return sum;
}

inline double score(const std::string& model, int norm, const Inputs& in) {
  if (model == "quate") return quatE(in);
  if (model == "conve") return convE(in);
  double sum = 0;
  if (model == "complex") {
    for (size_t i = 0; i < in.h.size() / 2; ++i)
      sum += (complexAt(in.h, i) * complexAt(in.r, i) * std::conj(complexAt(in.t, i))).real();
    return sum;
  }
  if (const std::vector<double> all = gaps(model, in); !all.empty()) {
    for (const double gap : all) sum += norm == 1 ? std::abs(gap) : gap * gap;
    return norm == 1 ? -sum : -std::sqrt(sum);
  }
  for (size_t i = 0; i < in.h.size(); ++i) {
    for (size_t k = 0; k < in.t.size(); ++k) sum += in.h[i] * matrixEntry(model, in, i, k) * in.t[k];
  }
  return sum;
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

// For numbers of this many parts.
inline double penalty(Row row, size_t parts, int power) {
  double sum = 0;
  for (size_t i = 0; i < row.size() / parts; ++i) {
    double square = 0;
    for (size_t part = 0; part < parts; ++part) square += std::pow(field(row, part, parts)[i], 2);
    sum += std::pow(square, power / 2.0);
  }
  return sum;
}

}  // namespace triplelab::formulas
