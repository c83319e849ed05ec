#include "gnn/target.h"

#include <cmath>
#include <map>

#include "base/error.h"
#include "metrics/report.h"
#include "metrics/spread.h"

namespace triplelab::gnn {
namespace {

using Objective = Target::Objective;
using Tally = std::map<float, int>;

Objective usualObjective(const Column& column, const Tally& tally) {
  constexpr int kMostNumberedClasses = 100;
  if (!column.isNumeric()) return Objective::Classes;
  if (std::ranges::any_of(tally, [](const auto& entry) { return entry.first != std::floor(entry.first); }))
    return Objective::Regression;
  if (tally.size() <= 2) return Objective::Classes;
  const float lowest = tally.begin()->first;
  const float highest = tally.rbegin()->first;
  if (column.level == Level::Edge && lowest < 0 && highest > 0 && !tally.contains(0)) return Objective::Sign;
  if (column.level == Level::Edge && column.role != Column::Role::Label) return Objective::Regression;
  // Classes are numbered without many gaps, and come again.
  int examples = 0;
  for (const auto& entry : tally) examples += entry.second;
  const bool numbered = highest - lowest < 1.25F * static_cast<float>(tally.size()) && lowest >= -1;
  return numbered && countOf(tally) <= std::min(kMostNumberedClasses, examples / 2) ? Objective::Classes
                                                                                    : Objective::Regression;
}

Tally tallyOf(std::span<const float> labels, std::span<const int> examples) {
  Tally tally;
  for (const int example : examples) {
    if (!std::isnan(labels[example])) ++tally[labels[example]];
  }
  return tally;
}

void measureScale(Target& target, const Tally& training) {
  std::vector<double> numbers;
  for (const auto& [number, count] : training) numbers.insert(numbers.end(), count, number);
  const Spread spread(numbers);
  target.mean = spread.mean;
  target.deviation = spread.highest > spread.lowest ? spread.deviation.value_or(1) : 1;
}

std::string oppositeOf(const std::string& only) { return only == "0" ? "1" : concat("not ", only); }

// Without categories, the labels are numbers.
void numberClasses(Target& target, const Tally& training, std::span<const std::string> categories) {
  std::vector<std::string>& classes = target.classes;
  std::map<float, int> classOf;
  const auto add = [&](float value) {
    const auto [place, isNew] = classOf.emplace(value, countOf(classes));
    // Adding zero turns −0 into 0.
    if (isNew)
      classes.push_back(categories.empty() ? concat(value + 0) : categories[static_cast<size_t>(value)]);
    if (countOf(classes) > kMaxClasses)
      fail(ErrorCode::TooLarge, "The column ", quote(target.name), " has more than ", kMaxClasses,
           " classes, which is the limit.");
    return static_cast<float>(place->second);
  };
  for (const auto& entry : training) add(entry.first);
  target.trainedClasses = countOf(classes);
  for (float& label : target.labels) label = std::isnan(label) ? label : add(label);

  if (classes.size() == 1) classes.push_back(oppositeOf(classes[0]));
  // It shapes no weight, so all labels may decide, and it is then the same for every split.
  const auto count = [&](float label) { return static_cast<int>(std::ranges::count(target.labels, label)); };
  if (target.isBinary()) target.positive = usualPositive(std::span(classes).first<2>(), {count(0), count(1)});
}

}  // namespace

Target::Target(const Column& column, Objective asked, std::span<const int> training)
    : name(column.name), objective(asked), labels(column.values) {
  const Tally tally = tallyOf(labels, training);
  if (tally.empty()) fail(ErrorCode::InvalidData, "No training example has a value of ", quote(name), ".");
  if (asked == Objective::Auto) objective = usualObjective(column, tally);
  if (objective != Objective::Classes && !column.isNumeric())
    fail(ErrorCode::InvalidOption, "The column ", quote(name),
         " holds categories, so it can only be predicted as classes.");

  if (objective == Objective::Regression) {
    measureScale(*this, tally);
  } else if (objective == Objective::Classes) {
    numberClasses(*this, tally, column.categories);
  } else {
    for (float& label : labels) label = std::isnan(label) ? label : static_cast<float>(label > 0);
    numberClasses(*this, tallyOf(labels, training), std::array<std::string, 2>{"negative", "positive"});
  }
}

void Target::takeAsPositive(const std::string& wanted) {
  const auto found = std::ranges::find(classes, wanted);
  if (!isBinary() || found == classes.end()) {
    fail(ErrorCode::InvalidOption, "Option \"positive\" must be one of two classes, but ", quote(name),
         isBinary() ? concat(" has ", quote(classes[0]), " and ", quote(classes[1]), ".")
                    : " does not have two.");
  }
  positive = static_cast<int>(found - classes.begin());
}

Target Target::ofLinks(int edges) {
  Target target({Level::Edge, "link", Column::Role::Label, {0, 1}, {"no edge", "edge"}}, Objective::Classes,
                std::array{0, 1});
  target.labels.assign(edges, 1);
  target.positive = 1;
  return target;
}

}  // namespace triplelab::gnn
