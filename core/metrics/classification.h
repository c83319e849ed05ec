#pragma once

#include <optional>
#include <span>
#include <vector>

namespace triplelab {

struct Example {
  float score;
  bool positive;
};

// A ratio is undefined, and so empty, when what it divides by is zero.
struct Confusion {
  int truePositives = 0;
  int falsePositives = 0;
  int trueNegatives = 0;
  int falseNegatives = 0;

  // A score is accepted from the threshold up.
  void count(const Example& example, double threshold);

  int total() const { return truePositives + falsePositives + trueNegatives + falseNegatives; }
  std::optional<double> accuracy() const;
  std::optional<double> precision() const;
  std::optional<double> recall() const;
  std::optional<double> f1() const;
  std::optional<double> falsePositiveRate() const;
};

// The examples accepted from this threshold up.
struct CurvePoint {
  double threshold;
  Confusion confusion;
};

// What happens as a threshold falls through the scores. Equal scores are passed together.
class ThresholdSweep {
 public:
  explicit ThresholdSweep(std::span<const Example> examples);

  bool hasBothClasses() const { return positives_ > 0 && negatives_ > 0; }
  // The chance that a positive outscores a negative, ties counting half. Needs both classes.
  std::optional<double> rocAuc() const;
  // The mean over the positives of the precision at their score. Needs a positive.
  std::optional<double> averagePrecision() const;
  // Halfway between two scores; the highest of equally accurate ones. Needs an example.
  double mostAccurateThreshold() const;
  // From an infinite threshold down through the scores. Past `most` of them, evenly spaced ones are taken.
  std::vector<CurvePoint> curve(int most) const;

 private:
  struct Level {
    float score;
    int positives;
    int negatives;
  };

  std::vector<Level> levels_;  // From the highest score down.
  int positives_ = 0;
  int negatives_ = 0;
};

}  // namespace triplelab
