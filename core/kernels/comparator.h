#pragma once

#include <cstdint>
#include <optional>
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
  // In the rest a query is several rows end to end. D(x; centre, half-width) is BoxE's distance.
  Scaled,          // −Σ |q₀ − q₁ c|
  Box,             // −Σ D(c; q₀, q₁)
  Bands,           // −Σ D(c; q₀, q₁) + D(q₄ c; q₂, q₃)
  EuclideanBands,  // The same, as a root of summed squares.
  Formula,         // Any function, run on a tape. Comparator::of() has none for it.
};

// Scores a query row against candidate rows; higher is better. `width` is always that of a candidate.
class Comparator {
 public:
  static const Comparator& of(Comparison comparison);

  explicit Comparator(Comparison comparison)
      : Comparator(comparison, comparison == Comparison::Dot ? std::nullopt : std::optional(0.0F)) {}
  Comparator(Comparison comparison, std::optional<float> ceiling)
      : comparison_(comparison), ceiling_(ceiling) {}
  virtual ~Comparator() = default;

  Comparison comparison() const { return comparison_; }
  virtual int queryWidth(int width) const = 0;
  // For a score that is a number minus a distance: that number.
  std::optional<float> ceiling() const { return ceiling_; }
  bool isDistance() const { return ceiling_.has_value(); }
  bool isDot() const { return comparison_ == Comparison::Dot; }

  // A pair's score has the same bits wherever the candidate stands in the list, so equal vectors tie exactly.
  // `memo`, if given, receives memoWidth() numbers for each candidate, which spare backward() some work.
  virtual void score(const float* query, ConstRows candidates, float* scores, float* memo) const = 0;
  void score(const float* query, ConstRows candidates, float* scores) const {
    score(query, candidates, scores, nullptr);
  }
  virtual int memoWidth(int width) const = 0;

  float scorePair(const float* query, const float* candidate, int width) const {
    float result = 0;
    score(query, {candidate, 1, width, width}, &result);
    return result;
  }

  // Turns the loss's slopes by the scores into the weights that the functions below take.
  virtual void weigh(std::span<const float> scores, float* slopes) const = 0;

  // Adds to the query's gradient and, unless `candidateGradients` is empty, to one of its rows for each
  // candidate.
  virtual void backward(const float* query, ConstRows candidates, const float* weights, const float* memo,
                        float* queryGradient, Rows candidateGradients) const = 0;

  // The same pairs seen from one candidate. Adds to `start`, which may be `gradient` itself. Needs at least
  // one query.
  virtual void addCandidateGradient(const float* candidate, std::span<const WeightedRow> queries, int width,
                                    const float* start, float* gradient) const = 0;

 private:
  Comparison comparison_;
  std::optional<float> ceiling_;
};

}  // namespace triplelab
