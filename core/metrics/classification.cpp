#include "metrics/classification.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>

#include "base/radix_sort.h"

namespace triplelab {
namespace {

std::optional<double> ratio(double part, double whole) {
  return whole > 0 ? std::optional(part / whole) : std::nullopt;
}

// Turns a float's bits into a number that falls as the float rises, and back.
uint32_t flipOrder(uint32_t bits) { return bits >> 31 == 0 ? bits ^ INT32_MAX : bits; }

}  // namespace

void Confusion::count(const Example& example, double threshold) {
  if (example.score >= threshold) {
    ++(example.positive ? truePositives : falsePositives);
  } else {
    ++(example.positive ? falseNegatives : trueNegatives);
  }
}

std::optional<double> Confusion::accuracy() const { return ratio(truePositives + trueNegatives, total()); }
std::optional<double> Confusion::precision() const {
  return ratio(truePositives, truePositives + falsePositives);
}
std::optional<double> Confusion::recall() const {
  return ratio(truePositives, truePositives + falseNegatives);
}
std::optional<double> Confusion::f1() const {
  return ratio(2.0 * truePositives, 2.0 * truePositives + falsePositives + falseNegatives);
}

std::optional<double> Confusion::falsePositiveRate() const {
  return ratio(falsePositives, falsePositives + trueNegatives);
}

ThresholdSweep::ThresholdSweep(std::span<const Example> examples) {
  std::vector<uint64_t> keys;
  for (const Example& example : examples)
    keys.push_back(uint64_t{flipOrder(std::bit_cast<uint32_t>(example.score))} << 1 |
                   (example.positive ? 1 : 0));
  std::vector<uint64_t> scratch;
  radixSort(keys, scratch, std::identity());
  for (const uint64_t key : keys) {
    const auto score = std::bit_cast<float>(flipOrder(static_cast<uint32_t>(key >> 1)));
    if (levels_.empty() || levels_.back().score != score) levels_.push_back({score, 0, 0});
    ++(key & 1 ? levels_.back().positives : levels_.back().negatives);
    ++(key & 1 ? positives_ : negatives_);
  }
}

std::optional<double> ThresholdSweep::rocAuc() const {
  double above = 0;
  double wins = 0;
  for (const Level& level : levels_) {
    wins += level.negatives * (above + level.positives / 2.0);
    above += level.positives;
  }
  return ratio(wins, 1.0 * positives_ * negatives_);
}

std::optional<double> ThresholdSweep::averagePrecision() const {
  double found = 0;
  double accepted = 0;
  double sum = 0;
  for (const Level& level : levels_) {
    found += level.positives;
    accepted += level.positives + level.negatives;
    sum += level.positives * found / accepted;
  }
  return ratio(sum, positives_);
}

double ThresholdSweep::mostAccurateThreshold() const {
  double threshold = std::nextafter(levels_.front().score, INFINITY);
  int gain = 0;
  int bestGain = 0;
  for (size_t i = 0; i < levels_.size(); ++i) {
    gain += levels_[i].positives - levels_[i].negatives;
    if (gain <= bestGain) continue;
    bestGain = gain;
    threshold =
        (static_cast<double>(levels_[i].score) + levels_[std::min(i + 1, levels_.size() - 1)].score) / 2;
  }
  return threshold;
}

std::vector<CurvePoint> ThresholdSweep::curve(int most) const {
  Confusion confusion{.trueNegatives = negatives_, .falseNegatives = positives_};
  std::vector<CurvePoint> points{{INFINITY, confusion}};
  const size_t spacing = (levels_.size() + most - 1) / most;
  for (size_t i = 0; i < levels_.size(); ++i) {
    confusion.truePositives += levels_[i].positives;
    confusion.falseNegatives -= levels_[i].positives;
    confusion.falsePositives += levels_[i].negatives;
    confusion.trueNegatives -= levels_[i].negatives;
    if ((levels_.size() - 1 - i) % spacing == 0) points.push_back({levels_[i].score, confusion});
  }
  return points;
}

}  // namespace triplelab
