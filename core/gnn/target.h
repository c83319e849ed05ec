#pragma once

#include "gnn/task_options.h"

namespace triplelab::gnn {

// One column to predict. Whatever shapes the network comes from the training labels alone.
struct Target {
  enum class Objective : uint8_t { Auto, Classes, Sign, Regression };

  Target(const Column& column, Objective asked, std::span<const int> training);
  // Whether two nodes have an edge.
  static Target ofLinks(int edges);
  void takeAsPositive(const std::string& wanted);

  bool classifies() const { return objective != Objective::Regression; }
  bool isBinary() const { return classes.size() == 2; }
  bool isNewClass(float label) const { return classifies() && label >= static_cast<float>(trainedClasses); }
  int outputs() const { return classifies() ? trainedClasses : 1; }

  std::string name;
  Objective objective;
  // For each node, edge or graph: its class or its number, or NaN.
  std::vector<float> labels;

  // Those that training has come first, and only they can be predicted.
  std::vector<std::string> classes;
  int trainedClasses = 0;
  int positive = 0;  // Of two classes.

  // The network predicts (number − mean) / deviation.
  double mean = 0;
  double deviation = 1;
};

}  // namespace triplelab::gnn
