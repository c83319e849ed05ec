#include "learning/loss.h"

#include <algorithm>
#include <cmath>

#include "kernels/approximations.h"

namespace triplelab {
namespace {

float highestOf(std::span<const float> scores) {
  Lanes lanes(kMasked);
  forEachLane(countOf(scores),
              [&]<class T>(int i) { lanes = xsimd::max(lanes, Lanes(load<T>(&scores[i]))); });
  return xsimd::reduce_max(lanes);
}

// Writes exp(sharpness × (score − highest)) and returns the sum.
float exponentiate(Scored row, float highest, float sharpness) {
  LaneSum sum;
  forEachLane(countOf(row.scores), [&]<class T>(int i) {
    const T weight = decay<T>((load<T>(&row.scores[i]) - highest) * sharpness);
    store(row.slopes + i, weight);
    sum += weight;
  });
  return sum.total();
}

// Writes the negatives' weights, up to a factor, and returns the factor that makes them add up to 1.
float weigh(Scored negatives, float temperature) {
  float total = 0;
  if (temperature == 0) {
    LaneSum count;
    forEachLane(countOf(negatives.scores), [&]<class T>(int i) {
      const T weight = xsimd::select(load<T>(&negatives.scores[i]) == T(kMasked), T(0.0F), T(1.0F));
      store(negatives.slopes + i, weight);
      count += weight;
    });
    total = count.total();
  } else {
    const float highest = std::max(highestOf(negatives.scores), std::numeric_limits<float>::lowest());
    total = exponentiate(negatives, highest, temperature);
  }
  return total == 0 ? 0 : 1 / total;
}

float crossEntropy(Scored answers, Scored negatives) {
  const float highest = std::max(highestOf(answers.scores), highestOf(negatives.scores));
  const float total = exponentiate(answers, highest, 1) + exponentiate(negatives, highest, 1);
  const float share = static_cast<float>(answers.scores.size()) / total;
  scaleRow(negatives.slopes, countOf(negatives.scores), share);
  const float logTotal = std::log(total);
  float loss = 0;
  for (size_t i = 0; i < answers.scores.size(); ++i) {
    answers.slopes[i] = answers.slopes[i] * share - 1;
    loss += logTotal + (highest - answers.scores[i]);
  }
  return loss;
}

float marginLoss(Scored answers, Scored negatives, float margin, float scale) {
  const int count = countOf(negatives.scores);
  LaneSum loss;
  for (size_t p = 0; p < answers.scores.size(); ++p) {
    const float bar = answers.scores[p] - margin;
    LaneSum pressure;
    forEachLane(count, [&]<class T>(int i) {
      const T excess = load<T>(&negatives.scores[i]) - bar;
      const T weight = load<T>(negatives.slopes + i) * scale;
      pressure += xsimd::select(excess > T(0.0F), weight, T(0.0F));
      loss += xsimd::select(excess <= T(0.0F), T(0.0F), weight * excess);
    });
    answers.slopes[p] = -pressure.total();
  }
  forEachLane(count, [&]<class T>(int i) {
    T violated(0.0F);
    for (const float answer : answers.scores) {
      violated += xsimd::select(load<T>(&negatives.scores[i]) > T(answer - margin), T(scale), T(0.0F));
    }
    store(negatives.slopes + i, load<T>(negatives.slopes + i) * violated);
  });
  return loss.total();
}

// Returns Σ weight × softplus(sign × (score + offset)), where the slopes hold the weights, up to `scale`.
float softplus(Scored row, float sign, float offset, float scale) {
  LaneSum loss;
  forEachLane(countOf(row.scores), [&]<class T>(int i) {
    const T logit = (load<T>(&row.scores[i]) + offset) * sign;
    const T small = decay<T>(-xsimd::abs(logit));
    const T weight = load<T>(row.slopes + i) * scale;
    const auto positive = logit > T(0.0F);
    loss += weight * (xsimd::select(positive, logit, T(0.0F)) + logOnePlus(small));
    store(row.slopes + i, weight * sign * xsimd::select(positive, T(1.0F), small) / (small + 1.0F));
  });
  return loss.total();
}

}  // namespace

void softmax(std::span<float> scores) {
  scaleRow(scores.data(), countOf(scores), 1 / exponentiate({scores, scores.data()}, highestOf(scores), 1));
}

float classLoss(Scored logits, int answer) {
  const float highest = highestOf(logits.scores);
  const float total = exponentiate(logits, highest, 1);
  scaleRow(logits.slopes, countOf(logits.scores), 1 / total);
  logits.slopes[answer] -= 1;
  return std::log(total) + (highest - logits.scores[answer]);
}

float ContrastiveLoss::operator()(Scored answers, Scored negatives, float negativeMass) const {
  if (kind == Kind::CrossEntropy) return crossEntropy(answers, negatives);
  const float scale = weigh(negatives, temperature);
  if (kind == Kind::Margin) return marginLoss(answers, negatives, margin, scale);
  fillRow(answers.slopes, countOf(answers.scores), 1);
  return softplus(answers, -1, offset, 1) + softplus(negatives, 1, offset, scale * negativeMass);
}

}  // namespace triplelab
