#pragma once

#include <cmath>

#include "base/random.h"
#include "gnn/task_options.h"

// Which part each of some things goes to.
namespace triplelab::gnn {

// For something that is in no part.
constexpr Part kNoPart = Part::Unknown;

// From a value of a split column.
inline Part statedPart(float value) {
  return std::isnan(value) ? kNoPart : kTrueParts.at(static_cast<size_t>(value));
}

template <class T>
struct PerStage : std::array<T, kTrueParts.size()> {
  T& operator[](Part part) { return this->data()[static_cast<size_t>(part)]; }
  const T& operator[](Part part) const { return this->data()[static_cast<size_t>(part)]; }
};

class Dealer {
 public:
  // `things` names them in messages, in the plural.
  Dealer(const Options& options, const char* things);

  // `labels` has one for each thing, and a thing with NaN is left out. `stated` has the data's own parts, if
  // the split is fixed. Fails if a part that is asked for would be empty.
  std::vector<Part> deal(std::span<const float> labels, std::span<const float> stated = {}) const;

  // Gives each part a run of the things in this order.
  std::vector<Part> cut(std::span<const int> order) const;

 private:
  PerStage<int> countsFor(int total) const;
  std::vector<Part> dealFixed(std::span<const int> order, std::span<const float> stated) const;

  const Options& options_;
  const char* things_;
};

}  // namespace triplelab::gnn
