#pragma once

#include <deque>
#include <string>

#include "learning/lookup_table.h"
#include "learning/tape.h"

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
  void allocate(uint64_t seed, Optimiser optimiser);

  std::span<const Tensor> tensors() const { return tensors_; }
  LookupTable& table(int tensor) { return tables_[tensor]; }
  std::vector<NamedTable> tables();

  // From the next step on, the learning rate is this share of the first.
  void slowTo(float share) {
    for (LookupTable& table : tables_) table.optimiser().slowTo(share);
  }

  // A variable for each tensor.
  void putOn(Tape& tape, std::vector<Var>& variables) const;
  // Steps along the variables' gradients. Returns false if that diverged.
  bool update(std::span<const Var> variables, int64_t step, float decay);

 private:
  std::vector<Tensor> tensors_;
  std::deque<LookupTable> tables_;
};

}  // namespace triplelab::gnn
