#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "base/rows.h"
#include "metrics/classification.h"

namespace triplelab {

constexpr int kMaxClasses = 1000;

enum class Metric : uint8_t { Accuracy, Precision, Recall, F1, Auc, AveragePrecision, Rmse, Mae };
constexpr std::array kMetricNames{"accuracy", "precision",        "recall", "f1",
                                  "auc",      "averagePrecision", "rmse",   "mae"};

// A metric that applies has a value, or a reason why it is undefined.
struct Figure {
  std::optional<double> value;
  std::string reason;

  bool applies() const { return value || !reason.empty(); }
};

struct Figures : std::array<Figure, kMetricNames.size()> {
  Figure& operator[](Metric metric) { return data()[static_cast<size_t>(metric)]; }
  const Figure& operator[](Metric metric) const { return data()[static_cast<size_t>(metric)]; }
};

struct MetricReport {
  Figures figures;
  int examples = 0;
  // A row for each true class, and a column for each predicted one. Of two classes, the positive is second.
  std::vector<int> confusion;
  std::vector<CurvePoint> curve;
};

// Which of two classes counts as the positive: the one that says yes, or else the greater number, or else the
// rarer, or else the later in byte order.
int usualPositive(std::span<const std::string, 2> classes, std::array<int, 2> counts);

MetricReport binaryReport(std::span<const Example> examples, double threshold);

// The same for scores that floats might not tell apart.
MetricReport binaryReport(std::span<const double> scores, std::span<const int> labels, double threshold);

// The same for predicted classes, which have no curve.
MetricReport decisionReport(std::span<const int> labels, std::span<const int> predicted, int positive);

// Precision, recall and F1 are plain means over the classes that occur as a label or as a prediction. With
// `scores`, a row for each example, the AUC is the mean over the labels' classes of each against the rest.
MetricReport multiclassReport(std::span<const int> labels, std::span<const int> predicted,
                              std::span<const std::string> classes, ConstRows scores = {});

MetricReport regressionReport(std::span<const double> targets, std::span<const double> predicted);

// Each metric's mean over the reports where it is defined.
Figures meanFigures(std::span<const MetricReport> reports);

}  // namespace triplelab
