#include "gnn/predictor.h"

#include <cmath>

namespace triplelab::gnn {
namespace {

double logOdds(double probability) { return std::log(probability / (1 - probability)); }

int likeliest(std::span<const double> shares) {
  return static_cast<int>(std::ranges::max_element(shares) - shares.begin());
}

}  // namespace

Predictor::Predictor(const Network& network, const MessageGraph& shown, std::vector<Case> cases)
    : network_(network),
      shown_(shown),
      cases_(std::move(cases)),
      batch_(network.task().kind() == Kind::Graph) {
  const bool onEdges = levelOf(network.task().kind()) == Level::Edge;
  ankerl::unordered_dense::map<Id, Id> earlier;
  for (const Case& one : cases_) {
    rowOf_.push_back(onEdges ? countOf(distinct_)
                             : earlier.try_emplace(one.first, countOf(distinct_)).first->second);
    if (rowOf_.back() == countOf(distinct_)) distinct_.push_back(one);
  }
  outputs_.reshape(countOf(distinct_), network.outputCount());
}

bool Predictor::advance(const Deadline& deadline) {
  const int total = countOf(distinct_);
  const int most = network_.task().kind() == Kind::Graph ? kGraphsPredictedAtOnce : total;
  while (done_ < total) {
    if (!inPass_) {
      // A single batch stays prepared from one run to the next.
      if (countOf(batch_.cases) < total)
        network_.prepare(batch_, shown_, std::span(distinct_).subspan(done_, std::min(most, total - done_)));
      network_.begin(pass_, std::nullopt);
    }
    inPass_ = !network_.runLayers(pass_, batch_, deadline);
    if (inPass_) return false;
    const Var result = network_.runHead(pass_, batch_);
    for (int row = 0; row < result.rows(); ++row)
      std::ranges::copy(result.value.row(row), outputs_.rows()[done_++]);
    if (done_ < total && deadline.passed()) return false;
  }
  done_ = 0;
  return true;
}

bool Predictor::isFinite() const { return allFinite(outputs_.values()); }

bool Predictor::meetsNewClass() const {
  return std::ranges::any_of(network_.task().targets(), [&](const Target& target) {
    return std::ranges::any_of(
        cases_, [&](const Case& one) { return target.isNewClass(Task::labelOf(one, target)); });
  });
}

double Predictor::loss() const { return network_.lossOf(cases_, outputs()) / countOf(cases_); }

std::vector<double> Predictor::predictionOf(int row, int target) const {
  const Target& predicted = network_.task().targets()[target];
  std::vector<float> logits;
  network_.logitsOf(outputs()[row], target, logits);
  if (!predicted.classifies()) return {logits[0] * predicted.deviation + predicted.mean};
  const double highest = std::ranges::max(logits);
  std::vector<double> shares(predicted.classes.size());
  double total = 0;
  for (size_t i = 0; i < logits.size(); ++i) total += shares[i] = std::exp(logits[i] - highest);
  for (double& share : shares) share /= total;
  return shares;
}

// Examples are ranked by these, since probabilities near 1 would round to ties.
float Predictor::logOddsOf(int row, int target) const {
  const int positive = network_.task().targets()[target].positive;
  thread_local std::vector<float> logits;
  network_.logitsOf(outputs()[row], target, logits);
  logits.resize(2, std::numeric_limits<float>::lowest() / 2);
  return logits[positive] - logits[1 - positive];
}

int Predictor::classOf(int row, int target, double threshold) const {
  const Target& predicted = network_.task().targets()[target];
  if (!predicted.isBinary()) return likeliest(predictionOf(row, target));
  return logOddsOf(row, target) >= logOdds(threshold) ? predicted.positive : 1 - predicted.positive;
}

MetricReport Predictor::reportClasses(int column) const {
  const Target& target = network_.task().targets()[column];
  std::vector<int> labels;
  std::vector<int> predicted;
  Matrix scores(countOf(cases_), countOf(target.classes));
  for (int row = 0; row < countOf(cases_); ++row) {
    const float label = Task::labelOf(cases_[row], target);
    if (std::isnan(label)) continue;
    const std::vector<double> shares = predictionOf(row, column);
    std::ranges::copy(shares, scores.rows()[countOf(labels)]);
    labels.push_back(static_cast<int>(label));
    predicted.push_back(likeliest(shares));
  }
  return multiclassReport(labels, predicted, target.classes, scores.rows());
}

MetricReport Predictor::report(int target, double threshold) const {
  const Target& predicted = network_.task().targets()[target];
  if (predicted.classifies() && !predicted.isBinary()) return reportClasses(target);
  std::vector<Example> examples;
  std::vector<double> labels;
  std::vector<double> numbers;
  for (int row = 0; row < countOf(cases_); ++row) {
    const float label = Task::labelOf(cases_[row], predicted);
    if (std::isnan(label)) continue;
    if (predicted.classifies()) {
      examples.push_back({logOddsOf(row, target), static_cast<int>(label) == predicted.positive});
    } else {
      labels.push_back(label);
      numbers.push_back(predictionOf(row, target)[0]);
    }
  }
  if (!predicted.classifies()) return regressionReport(labels, numbers);
  MetricReport report = binaryReport(examples, logOdds(threshold));
  for (CurvePoint& point : std::span(report.curve).subspan(1))
    point.threshold = 1 / (1 + std::exp(-point.threshold));
  return report;
}

}  // namespace triplelab::gnn
