#include "learning/tape.h"

#include "base/parallel.h"
#include "kernels/lanes.h"

namespace triplelab {

void Tape::clear(Use use) {
  use_ = use;
  values_.used = gradients_.used = ids_.used = closures_.used = 0;
  steps_.clear();
}

Var Tape::input(ConstRows value) {
  if (use_ == Use::BothWays) return {this, value, nextOf(gradients_, value.count, value.width)};
  // Views cut the gradient as they cut the value, so it needs an address and a shape. Nothing writes to it.
  return {this, value, {const_cast<float*>(value.data), value.count, value.width, value.stride}};
}

Tape::Output Tape::record(int rows, int width, const Step& step) {
  const Rows value = scratch(rows, width);
  steps_.emplace_back(step).out = input(value);
  return {steps_.back().out, value};
}

std::span<Id> Tape::ids(int count) {
  std::vector<Id>& ids = ids_.next();
  if (count > countOf(ids)) ids.resize(count);
  return std::span(ids).first(count);
}

void Tape::backward(Rows gradient) {
  assert(steps_.back().out.gradient.data == gradients_.buffers[gradients_.used - 1].values().data());
  for (Matrix& sums : std::span(gradients_.buffers).first(gradients_.used - 1)) {
    fillRow(sums.values().data(), countOf(sums.values()), 0);
  }
  steps_.back().out.gradient = gradient;
  for (size_t i = steps_.size(); i-- > 0;) steps_[i].backward(steps_[i]);
}

void Tape::zeroGradients() {
  for (Matrix& sums : std::span(gradients_.buffers).first(gradients_.used)) {
    const Rows rows = sums.rows();
    RowChunks(rows.count, rows.width).run([&](int /*chunk*/, Range range) {
      fillRow(rows[range.begin], range.size() * rows.width, 0);
    });
  }
}

bool Tape::stepBack() {
  if (steps_.empty()) return false;
  steps_.back().backward(steps_.back());
  steps_.pop_back();
  return true;
}

}  // namespace triplelab
