#include <array>
#include <cmath>

#include "gnn_values.h"

namespace triplelab::js {
namespace {

std::vector<double> finiteNumbersOf(const val& array, const char* what) {
  std::vector<double> numbers = numbersOf<double>(array);
  if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }))
    fail(ErrorCode::InvalidData, "The ", what, " must all be finite numbers.");
  return numbers;
}

void requireEqualCounts(size_t labels, size_t others, const char* what) {
  if (labels != others)
    fail(ErrorCode::InvalidData, "There are ", labels, " true values, but ", others, " ", what, ".");
}

val binaryMetrics(const val& request) {
  static constexpr std::array specs{OptionSpec::number("threshold", -INFINITY, INFINITY, 0.5, "")};
  const std::vector<double> scores = finiteNumbersOf(request["scores"], "scores");
  std::vector<int> labels;
  for (const double label : numbersOf<double>(request["labels"])) {
    if (label != 0 && label != 1)
      fail(ErrorCode::InvalidData, "With scores, each label must be 0, 1, false or true.");
    labels.push_back(static_cast<int>(label));
  }
  requireEqualCounts(labels.size(), scores.size(), "scores");
  const double threshold = optionsOf(request["options"], specs).number("threshold");
  return answer(describeReport(binaryReport(scores, labels, threshold),
                               std::array<std::string, 2>{"negative", "positive"}));
}

val classMetrics(const val& request) {
  Vocabulary classes("class");
  const std::array names{labelsOf(request["labels"], "the labels"),
                         labelsOf(request["predicted"], "the predictions")};
  requireEqualCounts(names[0].size(), names[1].size(), "predictions");
  for (const auto& some : names) {
    for (const std::string& name : some) classes.add(name);
  }
  if (classes.size() > kMaxClasses)
    fail(ErrorCode::TooLarge, "There are ", classes.size(), " classes; the limit is ", kMaxClasses, ".");
  classes.sortFrom(0);
  const std::vector<Id> labels = idsOf(classes, request["labels"], "");
  const std::vector<Id> predicted = idsOf(classes, request["predicted"], "");
  if (classes.size() != 2)
    return answer(describeReport(multiclassReport(labels, predicted, classes.labels()), classes.labels()));
  const auto count = [&](Id id) { return static_cast<int>(std::ranges::count(labels, id)); };
  const int positive = usualPositive(classes.labels().first<2>(), {count(0), count(1)});
  return answer(describeReport(decisionReport(labels, predicted, positive),
                               std::array{classes[1 - positive], classes[positive]}));
}

val regressionMetrics(const val& request) {
  const std::vector<double> targets = finiteNumbersOf(request["targets"], "targets");
  const std::vector<double> predicted = finiteNumbersOf(request["predicted"], "predictions");
  requireEqualCounts(targets.size(), predicted.size(), "predictions");
  return answer(describeReport(regressionReport(targets, predicted), {}));
}

}  // namespace

std::span<const Call> metricCalls() {
  static constexpr std::array kCalls{Call{"binaryMetrics", binaryMetrics}, Call{"classMetrics", classMetrics},
                                     Call{"regressionMetrics", regressionMetrics}};
  return kCalls;
}

}  // namespace triplelab::js
