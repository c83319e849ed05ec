#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "learning/tape.h"

namespace triplelab {

// A score function that a student typed, such as -norm1(h * r.scale + r.shift - t). docs/models.md has the
// grammar. Each field of h, r and t is a vector as long as the model's dimension.
class ScoreFormula {
 public:
  static constexpr int kMaxSteps = 200;
  static constexpr int kMaxFields = 16;

  enum class Operation : uint8_t {
    Head,
    Tail,
    Relation,
    Constant,
    Add,
    Subtract,
    Multiply,
    Divide,
    Negate,
    Abs,
    Relu,
    Sqrt,
    Exp,
    Sigmoid,
    Tanh,
    Sin,
    Cos,
    Sum,
    Mean,
    Norm1,
    Norm2,
  };

  // What can be told of a value without knowing the vectors.
  struct Sign {
    bool mayBePositive = true;
    bool mayBeNegative = true;

    Sign operator-() const { return {mayBeNegative, mayBePositive}; }
  };

  // A step uses only earlier ones, and the last is the score.
  struct Step {
    Operation operation;
    int a = 0;  // A step, or a field.
    int b = 0;
    float constant = 0;
    bool isVector = false;
    Sign sign = {};
  };

  // Fails with the line and column.
  explicit ScoreFormula(std::string_view text);

  std::span<const std::string> entityFields() const { return entityFields_; }
  std::span<const std::string> relationFields() const { return relationFields_; }
  // If its form shows it to be a number minus something that is never negative: that number.
  std::optional<float> ceiling() const;

  // A score for each row. An input of one row stands for all, and what depends only on such is computed once.
  Var scores(const Var& heads, const Var& relations, const Var& tails) const;

 private:
  class Parser;

  std::vector<Step> steps_;
  std::vector<std::string> entityFields_;
  std::vector<std::string> relationFields_;
};

}  // namespace triplelab
