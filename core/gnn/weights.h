#pragma once

#include <deque>
#include <string>

#include "gnn/pass.h"
#include "learning/archive.h"
#include "learning/lookup_table.h"

namespace triplelab::gnn {

// A network's tensors. Each is a table like an embedding's, so it is updated, kept and saved in the same way.
class Weights {
 public:
  struct Tensor {
    std::string name;
    int rows;
    int width;
    float start;  // The starting values are uniform within `reach` of this.
    float reach;
    bool learns;  // Or else it holds running statistics.
  };

  // These return the tensor's number. The first follows Glorot, for `pieces` matrices side by side.
  int addRandom(std::string name, int rows, int width, int pieces = 1, float gain = 1);
  int addFilled(std::string name, int width, float value, bool learns = true);

  double numberCount() const;
  // With `averaging`, the weights in use are a running average of the trained ones, in which each step leaves
  // this share of the past.
  void allocate(uint64_t seed, Optimiser optimiser, float averaging = 0);

  LookupTable& trained(int tensor) { return tables_[tensor]; }
  // Those in use.
  std::vector<NamedTable> tables();
  // After those were changed.
  void trainFromThose();
  void exchange(Archive& archive);

  // From the next step on, the learning rate is this share of the first.
  void slowTo(float share) {
    for (LookupTable& table : tables_) table.optimiser().slowTo(share);
  }

  // A variable for each tensor.
  void putOn(Pass& pass) const;
  // Steps along the variables' gradients. Returns false if that diverged.
  bool update(std::span<const Var> variables, int64_t step, float decay);

 private:
  void average(int64_t step);

  std::vector<Tensor> tensors_;
  std::deque<LookupTable> tables_;
  std::deque<LookupTable> averages_;
  float averaging_ = 0;
};

}  // namespace triplelab::gnn
