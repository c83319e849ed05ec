#include "metrics/report.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/text.h"

namespace triplelab {
namespace {

constexpr const char* kNoExamples = "There are no examples.";
constexpr const char* kOneClass = "All examples are of one class, so there is no pair to put in order.";

Figure figureOf(std::optional<double> value, std::string reason) {
  return {value, value ? "" : std::move(reason)};
}

// A mean that is undefined as soon as one of its terms is.
class MeanFigure {
 public:
  void add(const Figure& term) {
    sum_ += term.value.value_or(0);
    ++count_;
    if (reason_.empty()) reason_ = term.reason;
  }

  Figure figure(const char* ifEmpty) const {
    if (count_ == 0) return {std::nullopt, ifEmpty};
    return reason_.empty() ? Figure{sum_ / count_, ""} : Figure{std::nullopt, reason_};
  }

 private:
  double sum_ = 0;
  int count_ = 0;
  std::string reason_;
};

Figure aucOfEachAgainstTheRest(std::span<const int> labels, ConstRows scores) {
  MeanFigure auc;
  std::vector<Example> examples(labels.size());
  for (int own = 0; own < scores.width; ++own) {
    for (int i = 0; i < countOf(labels); ++i) examples[i] = {scores[i][own], labels[i] == own};
    if (const std::optional<double> area = ThresholdSweep(examples).rocAuc()) auc.add({area, ""});
  }
  return auc.figure(labels.empty() ? kNoExamples : kOneClass);
}

// 1 for a class that says yes, −1 for one that says no, and else 0.
int consentOf(const std::string& name) {
  const auto isOneOf = [](std::string_view text, std::initializer_list<std::string> words) {
    return nearestName(text, words).edits == 0;
  };
  if (isOneOf(name, {"yes", "y", "true", "t", "positive", "pos", "active"})) return 1;
  const bool denies = isOneOf(name.substr(0, 4), {"not ", "not_", "not-", "non-", "non_"}) ||
                      isOneOf(name.substr(0, 3), {"no "});
  return denies || isOneOf(name, {"no", "n", "false", "negative", "neg", "inactive"}) ? -1 : 0;
}

// For a whole number, which is what numbered classes are.
std::optional<long> numberIn(const std::string& name) {
  char* end = nullptr;
  const long number = std::strtol(name.c_str(), &end, 10);
  return *end == '\0' ? std::optional(number) : std::nullopt;
}

}  // namespace

int usualPositive(std::span<const std::string, 2> classes, std::array<int, 2> counts) {
  const bool areNumbers = numberIn(classes[0]) && numberIn(classes[1]);
  const auto merit = [&](int i) {
    return std::tuple(consentOf(classes[i]), areNumbers ? numberIn(classes[i]) : 0, -counts[i],
                      std::string_view(classes[i]));
  };
  return merit(1) > merit(0) ? 1 : 0;
}

MetricReport binaryReport(std::span<const Example> examples, double threshold) {
  constexpr int kMostCurvePoints = 2000;
  Confusion counts;
  for (const Example& example : examples) counts.count(example, threshold);
  const ThresholdSweep sweep(examples);
  MetricReport report{
      {},
      countOf(examples),
      {counts.trueNegatives, counts.falsePositives, counts.falseNegatives, counts.truePositives},
      sweep.curve(kMostCurvePoints)};
  const auto set = [&](Metric metric, std::optional<double> value, const char* reason) {
    report.figures[metric] = figureOf(value, examples.empty() ? kNoExamples : reason);
  };
  set(Metric::Accuracy, counts.accuracy(), kNoExamples);
  set(Metric::Precision, counts.precision(), "Nothing is predicted positive.");
  set(Metric::Recall, counts.recall(), "No example is positive.");
  set(Metric::F1, counts.f1(), "No example is positive, and nothing is predicted positive.");
  set(Metric::Auc, sweep.rocAuc(), kOneClass);
  set(Metric::AveragePrecision, sweep.averagePrecision(), "No example is positive.");
  return report;
}

MetricReport binaryReport(std::span<const double> scores, std::span<const int> labels, double threshold) {
  std::vector<double> sorted(scores.begin(), scores.end());
  std::ranges::sort(sorted);
  const auto rankOf = [&](double score) {
    return static_cast<float>(std::ranges::lower_bound(sorted, score) - sorted.begin());
  };
  std::vector<Example> examples;
  examples.reserve(scores.size());
  for (size_t i = 0; i < scores.size(); ++i) examples.push_back({rankOf(scores[i]), labels[i] != 0});
  MetricReport report = binaryReport(examples, rankOf(threshold));
  for (CurvePoint& point : std::span(report.curve).subspan(1))
    point.threshold = sorted[static_cast<size_t>(point.threshold)];
  return report;
}

MetricReport decisionReport(std::span<const int> labels, std::span<const int> predicted, int positive) {
  std::vector<Example> examples;
  examples.reserve(labels.size());
  for (size_t i = 0; i < labels.size(); ++i)
    examples.push_back({predicted[i] == positive ? 1.0F : 0.0F, labels[i] == positive});
  MetricReport report = binaryReport(examples, 1);
  report.figures[Metric::Auc] = report.figures[Metric::AveragePrecision] = {};
  report.curve.clear();
  return report;
}

MetricReport multiclassReport(std::span<const int> labels, std::span<const int> predicted,
                              std::span<const std::string> classes, ConstRows scores) {
  const int count = countOf(classes);
  MetricReport report{{}, countOf(labels), std::vector<int>(classes.size() * count), {}};
  std::vector<Confusion> perClass(count);
  MeanFigure accuracy;
  for (size_t i = 0; i < labels.size(); ++i) {
    const bool right = labels[i] == predicted[i];
    ++report.confusion[labels[i] * count + predicted[i]];
    ++(right ? perClass[labels[i]].truePositives : perClass[labels[i]].falseNegatives);
    if (!right) ++perClass[predicted[i]].falsePositives;
    accuracy.add({right ? 1 : 0, ""});
  }
  MeanFigure precision;
  MeanFigure recall;
  MeanFigure f1;
  for (int own = 0; own < count; ++own) {
    if (perClass[own].total() == 0) continue;
    precision.add(
        figureOf(perClass[own].precision(), concat("Nothing is predicted as ", quote(classes[own]), ".")));
    recall.add(
        figureOf(perClass[own].recall(), concat("No example is of the class ", quote(classes[own]), ".")));
    f1.add({perClass[own].f1(), ""});
  }
  report.figures[Metric::Accuracy] = accuracy.figure(kNoExamples);
  report.figures[Metric::Precision] = precision.figure(kNoExamples);
  report.figures[Metric::Recall] = recall.figure(kNoExamples);
  report.figures[Metric::F1] = f1.figure(kNoExamples);
  if (scores.width > 0) report.figures[Metric::Auc] = aucOfEachAgainstTheRest(labels, scores);
  return report;
}

MetricReport regressionReport(std::span<const double> targets, std::span<const double> predicted) {
  MeanFigure squares;
  MeanFigure sizes;
  for (size_t i = 0; i < targets.size(); ++i) {
    const double error = predicted[i] - targets[i];
    squares.add({error * error, ""});
    sizes.add({std::abs(error), ""});
  }
  MetricReport report{{}, countOf(targets), {}, {}};
  Figure& rmse = report.figures[Metric::Rmse] = squares.figure(kNoExamples);
  if (rmse.value) rmse.value = std::sqrt(*rmse.value);
  report.figures[Metric::Mae] = sizes.figure(kNoExamples);
  return report;
}

Figures meanFigures(std::span<const MetricReport> reports) {
  Figures means;
  for (size_t metric = 0; metric < means.size(); ++metric) {
    MeanFigure mean;
    const char* reason = "";
    for (const MetricReport& report : reports) {
      const Figure& figure = report.figures.at(metric);
      if (figure.value) mean.add(figure);
      if (!figure.reason.empty()) reason = figure.reason.c_str();
    }
    means.at(metric) = mean.figure(reason);
  }
  return means;
}

}  // namespace triplelab
