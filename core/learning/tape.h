#pragma once

#include <cstddef>
#include <new>
#include <span>
#include <type_traits>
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
    const void* closure = nullptr;
  };

  struct Output {
    Var var;
    Rows value;  // For the operation to fill.
  };

  // A tape that will not be run backwards keeps no gradients, which halves its memory.
  enum class Use : uint8_t { BothWays, ForwardOnly };

  void clear(Use use = Use::BothWays);

  // Refers to `value` without copying it.
  Var input(ConstRows value);
  Output record(int rows, int width, const Step& step);
  // For an operation that needs more than a Step holds. `backward` is called with its result.
  template <class Backward>
  Output recordClosure(int rows, int width, const Backward& backward) {
    static_assert(std::is_trivially_destructible_v<Backward>);
    std::vector<std::max_align_t>& storage = closures_.next();
    storage.resize(divideUp(sizeof backward, sizeof(std::max_align_t)));
    Step step;
    step.backward = [](const Step& own) { (*static_cast<const Backward*>(own.closure))(own.out); };
    step.closure = new (storage.data()) Backward(backward);
    return record(rows, width, step);
  }

  // These last until clear().
  std::span<Id> ids(int count);
  Rows scratch(int rows, int width) { return nextOf(values_, rows, width); }

  // Fills the gradients of the other variables, given that of the last operation's result.
  void backward(Rows gradient);
  // The same for large matrices, and an operation at a time: zero the gradients, write those of the results,
  // and step back until that returns false.
  void zeroGradients();
  bool stepBack();

 private:
  template <class Buffer>
  struct Pool {
    std::vector<Buffer> buffers;
    size_t used = 0;

    Buffer& next() { return used++ < buffers.size() ? buffers[used - 1] : buffers.emplace_back(); }
  };

  // Even without rows it has storage, so that its columns have an address.
  static Rows nextOf(Pool<Matrix>& pool, int rows, int width) {
    Matrix& matrix = pool.next();
    if (rows == 0) matrix.reshape(1, width);
    return matrix.reshape(rows, width);
  }

  Use use_ = Use::BothWays;
  Pool<Matrix> values_;
  Pool<Matrix> gradients_;
  Pool<std::vector<Id>> ids_;
  Pool<std::vector<std::max_align_t>> closures_;
  std::vector<Step> steps_;
};

}  // namespace triplelab
