#pragma once

#include <span>
#include <vector>

#include "base/rows.h"

namespace triplelab {

class Tape;

// A matrix on a tape. Operations (operations.h) work row by row, so one call serves many examples.
struct Var {
  Tape* tape = nullptr;
  ConstRows value;
  Rows gradient;  // Holds nothing until Tape::backward().

  int rows() const { return value.count; }
  int width() const { return value.width; }
};

// Reverse-mode differentiation. clear() keeps the storage, so repeating a computation allocates nothing.
class Tape {
 public:
  struct Step {
    // Adds the gradient of `out`, passed through the operation, to those of `a` and `b`.
    void (*backward)(const Step&) = nullptr;
    Var a;
    Var b;
    float constant = 0;
    Var out = {};
  };

  struct Output {
    Var var;
    Rows value;  // For the operation to fill.
  };

  void clear();

  // Refers to `value` without copying it.
  Var input(ConstRows value);
  Output record(int rows, int width, const Step& step);
  // Lasts until clear().
  std::span<Id> ids(int count);

  // Fills the gradients of the other variables, given that of the last operation's result.
  void backward(Rows gradient);

 private:
  template <class Buffer>
  struct Pool {
    std::vector<Buffer> buffers;
    size_t used = 0;

    Buffer& next() { return used++ < buffers.size() ? buffers[used - 1] : buffers.emplace_back(); }
  };

  Pool<Matrix> values_;
  Pool<Matrix> gradients_;
  Pool<std::vector<Id>> ids_;
  std::vector<Step> steps_;
};

}  // namespace triplelab
