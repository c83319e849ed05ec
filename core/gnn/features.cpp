#include "gnn/features.h"

#include <bit>
#include <cmath>
#include <utility>

#include "base/error.h"

namespace triplelab::gnn {
namespace {

// A degree is its logarithm and one of these bins: each up to 7, and then each doubling.
constexpr int kExactDegrees = 8;
constexpr int kDegreeBins = 16;

void nameDegrees(const char* kind, std::vector<std::string>& names) {
  names.push_back(concat("log(1 + ", kind, ")"));
  for (int bin = 0; bin < kDegreeBins; ++bin) {
    const int from = kExactDegrees << std::max(0, bin - kExactDegrees);
    const std::string range = concat(from, bin + 1 < kDegreeBins ? concat("–", 2 * from - 1) : "+");
    names.push_back(concat(kind, " ", bin < kExactDegrees ? concat(bin) : range));
  }
}

void addDegree(int degree, int firstInput, SparseMatrix& rows) {
  const auto doublings = static_cast<int>(std::bit_width(static_cast<unsigned>(degree / kExactDegrees)));
  rows.add(firstInput, std::log(1 + static_cast<float>(degree)));
  rows.add(firstInput + 1 + (doublings == 0 ? degree : std::min(kExactDegrees + doublings, kDegreeBins) - 1),
           1);
}

// How one numeric input is scaled.
class Scale {
 public:
  void observe(double value) {
    sum_ += value;
    squares_ += value * value;
    highest_ = std::max(highest_, value);
    hasNegatives_ = hasNegatives_ || value < 0;
    areFlags_ = areFlags_ && (value == 0 || value == 1);
    if (value != 0) ++nonZero_;
  }
  void observeMissing() { ++missing_; }

  void settle(int nodes) {
    const int present = std::max(1, nodes - missing_);
    isCount_ = areFlags_ || (!hasNegatives_ && 4 * nonZero_ <= present);
    if (isCount_) return;
    mean_ = sum_ / present;
    const double variance = squares_ / present - mean_ * mean_;
    deviation_ = variance > 1e-12 * squares_ / present ? std::sqrt(variance) : INFINITY;
  }

  // Counts and flags keep their zeros, so that they stay sparse. Other numbers are standardised.
  bool isCount() const { return isCount_; }
  float operator()(float value, bool inBag) const {
    if (std::isnan(value)) return 0;
    if (isCount_) return inBag || areFlags_ ? value : static_cast<float>(value / highest_);
    return static_cast<float>((value - mean_) / deviation_);
  }

 private:
  double sum_ = 0;
  double squares_ = 0;
  double highest_ = 0;
  int nonZero_ = 0;
  int missing_ = 0;
  bool hasNegatives_ = false;
  bool areFlags_ = true;
  bool isCount_ = false;
  double mean_ = 0;
  double deviation_ = 1;
};

// The unnamed features and then the numeric columns.
class NumericInputs {
 public:
  NumericInputs(const AttributedGraph& graph, std::vector<const Column*> columns, std::span<const Id> seen)
      : graph_(graph), columns_(std::move(columns)), scales_(graph.featureWidth + columns_.size()) {
    for (const Id node : seen) {
      forEachValue(node, [&](int input, float value) {
        std::isnan(value) ? scales_[input].observeMissing() : scales_[input].observe(value);
      });
    }
    for (int input = 0; input < countOf(scales_); ++input) {
      scales_[input].settle(countOf(seen));
      if (!scales_[input].isCount()) standardised_.push_back(input);
    }
    raw_.resize(scales_.size());
  }

  bool isBag() const {
    constexpr size_t kFewestInABag = 50;
    return scales_.size() - standardised_.size() >= kFewestInABag;
  }

  void encode(Id node, std::vector<FeatureValue>& into) {
    const size_t first = into.size();
    float total = 0;
    forEachValue(node, [&](int input, float value) {
      if (!scales_[input].isCount()) {
        raw_[input] = value;
      } else if (const float scaled = scales_[input](value, isBag()); scaled != 0) {
        into.push_back({input, scaled});
        total += std::abs(scaled);
      }
    });
    // A long document should weigh no more than a short one.
    for (size_t i = first; isBag() && i < into.size(); ++i) into[i].value /= total;
    for (const int input : standardised_)
      into.push_back({input, scales_[input](std::exchange(raw_[input], 0), false)});
  }

 private:
  template <class Visit>
  void forEachValue(Id node, const Visit& visit) const {
    if (graph_.featureWidth > 0) {
      for (const auto& [input, value] : graph_.features[node]) visit(input, value);
    }
    for (int i = 0; i < countOf(columns_); ++i) visit(graph_.featureWidth + i, columns_[i]->values[node]);
  }

  const AttributedGraph& graph_;
  std::vector<const Column*> columns_;
  std::vector<Scale> scales_;
  std::vector<int> standardised_;
  std::vector<float> raw_;
};

// An input for each category that training sees, and −1 for the others.
std::vector<int> nameCategories(const Column& column, std::span<const Id> seen,
                                std::vector<std::string>& names) {
  std::vector<bool> used(column.categories.size());
  for (const Id node : seen) {
    if (!std::isnan(column.values[node])) used[static_cast<size_t>(column.values[node])] = true;
  }
  std::vector<int> inputs(used.size(), -1);
  for (size_t i = 0; i < used.size(); ++i) {
    if (!used[i]) continue;
    inputs[i] = countOf(names);
    names.push_back(concat(column.name, " = ", column.categories[i]));
  }
  return inputs;
}

}  // namespace

std::vector<const Column*> inputColumns(const Task& task, const Options& options) {
  const AttributedGraph& graph = task.graph();
  std::vector<const Column*> ignored;
  for (const std::string& name : columnNames(graph, Level::Node, options.text("ignore")))
    ignored.push_back(&columnNamed(graph, Level::Node, name));
  std::vector<const Column*> columns;
  for (const Column& column : graph.columns) {
    if (column.level == Level::Node && column.role == Column::Role::Feature && !task.predicts(column) &&
        std::ranges::find(ignored, &column) == ignored.end())
      columns.push_back(&column);
  }
  return columns;
}

Features::Features(const Task& task, const Options& options)
    : graph_(task.graph()), parts_(options), identities_(parts_.identity ? graph_.nodes.size() : 0) {
  if (parts_.given) encodeGiven(task, options);
  firstDegree_ = countOf(names_);
  if (parts_.degree) nameDegrees(graph_.directed ? "in-degree" : "degree", names_);
  if (parts_.degree && graph_.directed) nameDegrees("out-degree", names_);
  if (options.is("features", "constant")) names_ = {"constant"};
  if (options.flag("graphSize")) encodeSizes(task);
}

void Features::encodeSizes(const Task& task) {
  sizeInput_ = countOf(names_);
  names_.emplace_back("log(graph size)");
  for (int graph = 0; graph < graph_.graphCount(); ++graph)
    sizes_.push_back(std::log(static_cast<float>(std::max(1, graph_.nodesOf(graph).size()))));
  const std::vector<int>& training = task.split()[Part::Train].examples;
  Scale scale;
  for (const int graph : training) scale.observe(sizes_[graph]);
  scale.settle(countOf(training));
  for (float& size : sizes_) size = scale(size, false);
}

void Features::encodeGiven(const Task& task, const Options& options) {
  std::vector<Id> seen;
  for (Id node = 0; node < graph_.nodes.size(); ++node) {
    if (task.split().shows(node, Part::Train)) seen.push_back(node);
  }
  std::vector<const Column*> numeric;
  std::vector<const Column*> categorical;
  columns_ = inputColumns(task, options);
  for (const Column* column : columns_) (column->isNumeric() ? numeric : categorical).push_back(column);
  for (int input = 0; input < graph_.featureWidth; ++input) names_.push_back(concat("feature ", input));
  for (const Column* column : numeric) names_.push_back(column->name);
  std::vector<std::vector<int>> categoryInputs;
  categoryInputs.reserve(categorical.size());
  for (const Column* column : categorical) categoryInputs.push_back(nameCategories(*column, seen, names_));
  if (names_.empty() && !parts_.degree)
    fail(ErrorCode::InvalidOption,
         "Option \"features\" cannot be given: the nodes have no column that could be an input.");

  NumericInputs numbers(graph_, std::move(numeric), seen);
  isBag_ = numbers.isBag();
  for (Id node = 0; node < graph_.nodes.size(); ++node) {
    numbers.encode(node, given_.items);
    for (size_t i = 0; i < categorical.size(); ++i) {
      const float category = categorical[i]->values[node];
      const int input = std::isnan(category) ? -1 : categoryInputs[i][static_cast<size_t>(category)];
      if (input >= 0) given_.items.push_back({input, 1});
    }
    given_.endList();
  }
}

std::string Features::nameOf(int input) const {
  return input < countOf(names_) ? names_[input] : concat("node = ", graph_.nodes[input - countOf(names_)]);
}

void Features::addRow(Id node, const MessageGraph& shown, SparseMatrix& rows) const {
  if (parts_.given) {
    for (const auto& [input, value] : given_[node]) rows.add(input, value);
  }
  if (parts_.degree) {
    addDegree(shown.edgesIn(node) + (graph_.directed ? 0 : shown.edgesOut(node)), firstDegree_, rows);
    if (graph_.directed) addDegree(shown.edgesOut(node), firstDegree_ + 1 + kDegreeBins, rows);
  }
  if (!parts_.given && !parts_.degree && !parts_.identity) rows.add(0, 1);
  if (!sizes_.empty()) rows.add(sizeInput_, sizes_[graph_.graphOf(node)]);
  if (identities_ > 0) rows.add(countOf(names_) + node, 1);
  rows.endRow();
}

}  // namespace triplelab::gnn
