#include "embedding/typed/score_formula.h"

#include "learning/operations.h"

namespace triplelab {
namespace {

using Operation = ScoreFormula::Operation;

Var combine(Operation operation, Var a, Var b) {
  if (a.width() < b.width()) a = widen(a, b.width());
  if (b.width() < a.width()) b = widen(b, a.width());
  if (a.rows() < b.rows()) a = repeat(a, b.rows());
  if (b.rows() < a.rows()) b = repeat(b, a.rows());
  if (operation == Operation::Add) return a + b;
  if (operation == Operation::Subtract) return a - b;
  return operation == Operation::Multiply ? a * b : a / b;
}

Var applyFunction(Operation operation, const Var& a) {
  switch (operation) {
    case Operation::Abs:
      return abs(a);
    case Operation::Relu:
      return relu(a);
    case Operation::Sqrt:
      return sqrt(a);
    case Operation::Exp:
      return exp(a);
    case Operation::Sigmoid:
      return sigmoid(a);
    case Operation::Tanh:
      return tanh(a);
    // The product makes the piece an operation of its own, which the tape needs at its end.
    case Operation::Cos:
      return piece(unitComplex(a), 0, 2) * 1;
    case Operation::Sin:
      return piece(unitComplex(a), 1, 2) * 1;
    case Operation::Sum:
      return sum(a);
    case Operation::Mean:
      return sum(a) * (1 / static_cast<float>(a.width()));
    case Operation::Norm1:
      return norm1(a);
    case Operation::Norm2:
      return norm2(a);
    default:
      return -a;
  }
}

}  // namespace

std::optional<float> ScoreFormula::ceiling() const {
  const Step& last = steps_.back();
  if (!last.sign.mayBePositive) return 0;
  if (last.operation != Operation::Add && last.operation != Operation::Subtract) return std::nullopt;
  const Step& left = steps_[last.a];
  const Step& right = steps_[last.b];
  const bool adds = last.operation == Operation::Add;
  if (left.operation == Operation::Constant && !(adds ? right.sign : -right.sign).mayBePositive)
    return left.constant;
  if (right.operation == Operation::Constant && !left.sign.mayBePositive) return right.constant;
  return std::nullopt;
}

Var ScoreFormula::scores(const Var& heads, const Var& relations, const Var& tails) const {
  thread_local std::vector<Var> scratch;
  std::vector<Var>& values = scratch;
  values.clear();
  for (const Step& step : steps_) {
    if (step.operation <= Operation::Tail) {
      values.push_back(
          piece(step.operation == Operation::Head ? heads : tails, step.a, countOf(entityFields_)));
    } else if (step.operation == Operation::Relation) {
      values.push_back(piece(relations, step.a, countOf(relationFields_)));
    } else if (step.operation == Operation::Constant) {
      values.push_back(heads.tape->input({&step.constant, 1, 1, 1}));
    } else if (step.operation <= Operation::Divide) {
      values.push_back(combine(step.operation, values[step.a], values[step.b]));
    } else {
      values.push_back(applyFunction(step.operation, values[step.a]));
    }
  }
  return values.back();
}

}  // namespace triplelab
