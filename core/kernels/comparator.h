#pragma once

#include <cstdint>
#include <span>

#include "base/rows.h"

namespace triplelab {

// The other row of a (query, candidate) pair, with the loss's slope at that pair.
struct WeightedRow {
  const float* row;
  float weight;
};

enum class Comparison : uint8_t {
  Dot,        // Σ q c
  Manhattan,  // −Σ |q − c|
  Euclidean,  // −√Σ (q − c)²
  Moduli,     // −Σ |q − c| over complex numbers, stored as all real parts and then all imaginary parts
};

// Scores a query row against candidate rows; higher is better. `width` is always that of a candidate.
class Comparator {
 public:
  static const Comparator& of(Comparison comparison);

  virtual ~Comparator() = default;
  virtual Comparison comparison() const = 0;
  bool isDistance() const { return comparison() != Comparison::Dot; }

  // A pair's score has the same bits wherever the candidate stands in the list, so equal vectors tie exactly.
  virtual void score(const float* query, ConstRows candidates, float* scores) const = 0;

  float scorePair(const float* query, const float* candidate, int width) const {
    float result = 0;
    score(query, {candidate, 1, width, width}, &result);
    return result;
  }

  // Turns the loss's slopes by the scores into the weights that the functions below take.
  virtual void weigh(std::span<const float> scores, float* slopes) const = 0;

  virtual void addQueryGradient(const float* query, std::span<const WeightedRow> candidates, int width,
                                float* gradient) const = 0;
  virtual void addCandidateGradient(const float* candidate, std::span<const WeightedRow> queries, int width,
                                    float* gradient) const = 0;
  // Both at the price of one. `candidateGradients` has a row for each candidate.
  virtual void addBothGradients(const float* query, ConstRows candidates, const float* weights,
                                float* queryGradient, Rows candidateGradients) const = 0;
};

}  // namespace triplelab
