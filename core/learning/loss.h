#pragma once

#include <cstdint>
#include <limits>
#include <span>

namespace triplelab {

// A negative with this score takes no part in the loss.
constexpr float kMasked = -std::numeric_limits<float>::infinity();

// Scores, and room for the loss's slope by each.
struct Scored {
  std::span<const float> scores;
  float* slopes = nullptr;
};

// Replaces scores, of which at least one is not masked, by shares that add up to 1.
void softmax(std::span<float> scores);

// A loss that contrasts the true answers of one query with its negatives, summed over the answers p:
//   Margin        Σₙ wₙ max(0, margin − p + n)
//   Logistic      softplus(−(p + offset)) + Σₙ wₙ softplus(n + offset)
//   CrossEntropy  log(Σ exp(every score)) − p
// The weights w are equal, or softmax(temperature × n); no gradient passes through them.
struct ContrastiveLoss {
  enum class Kind : uint8_t { Margin, Logistic, CrossEntropy };

  Kind kind = Kind::CrossEntropy;
  float margin = 0;
  float offset = 0;
  float temperature = 0;  // Zero for equal weights.

  // For the logistic loss, `negativeMass` is what all the negatives weigh together, an answer weighing 1.
  float operator()(Scored answers, Scored negatives, float negativeMass) const;
};

// The cross-entropy of the softmax of some logits, of which `answer` is the right one.
float classLoss(Scored logits, int answer);

inline float squaredError(float predicted, float target, float& slope) {
  slope = 2 * (predicted - target);
  return (predicted - target) * (predicted - target);
}

}  // namespace triplelab
