#include <algorithm>
#include <array>
#include <optional>

#include "embedding/typed/score_formula.h"
#include "logic/syntax.h"

namespace triplelab {

class ScoreFormula::Parser {
 public:
  Parser(std::string_view text, ScoreFormula& formula) : scanner_(text), formula_(formula) {}

  void parse() {
    const int score = parseSum();
    if (!scanner_.atEnd()) scanner_.unexpected("+, -, *, / or the end of the score");
    for (const auto& [name, operation] : kInputs) {
      if (!uses(operation))
        scanner_.reject("the score never uses ", name,
                        ". It needs the head h, the relation r and the tail t.");
    }
    if (step(score).isVector)
      scanner_.reject("this gives a vector, but a score is one number. Put it inside sum(…) or -norm1(…).");
    refuseSlips(step(score));
  }

 private:
  using Named = std::pair<std::string_view, Operation>;

  static constexpr std::array<Named, 3> kInputs{
      {{"h", Operation::Head}, {"r", Operation::Relation}, {"t", Operation::Tail}}};
  static constexpr std::array<Named, 13> kFunctions{{{"sum", Operation::Sum},
                                                     {"mean", Operation::Mean},
                                                     {"norm1", Operation::Norm1},
                                                     {"norm2", Operation::Norm2},
                                                     {"norm", Operation::Norm2},
                                                     {"abs", Operation::Abs},
                                                     {"relu", Operation::Relu},
                                                     {"sqrt", Operation::Sqrt},
                                                     {"exp", Operation::Exp},
                                                     {"sigmoid", Operation::Sigmoid},
                                                     {"tanh", Operation::Tanh},
                                                     {"sin", Operation::Sin},
                                                     {"cos", Operation::Cos}}};
  // These are written in terms of the others.
  static constexpr std::array<std::string_view, 4> kShorthands{"unit", "dot", "max", "min"};
  static constexpr std::string_view kMinus = "- − –";

  static std::optional<Operation> lookUp(std::span<const Named> known, std::string_view name) {
    const auto found = std::ranges::find(known, name, &Named::first);
    return found == known.end() ? std::nullopt : std::optional(found->second);
  }

  bool uses(Operation operation) const {
    return std::ranges::find(formula_.steps_, operation, &Step::operation) != formula_.steps_.end();
  }

  // These would run, and learn badly for a reason that is hard to see.
  void refuseSlips(const Step& score) const {
    if (score.operation == Operation::Sigmoid || score.operation == Operation::Tanh)
      scanner_.reject(
          "leave out the outer sigmoid or tanh. It changes no rank, and the loss squashes the score itself.");
    const bool turnsRound =
        uses(Operation::Exp) || uses(Operation::Sigmoid) || uses(Operation::Divide) || uses(Operation::Relu);
    if (!score.sign.mayBeNegative && uses(Operation::Subtract) && !turnsRound)
      scanner_.reject(
          "this is a distance, but a higher score must mean a likelier fact. Put a minus in front.");
  }

  const Step& step(int i) const { return formula_.steps_[i]; }

  bool accept(std::string_view tokens) {
    scanner_.skipBlank();
    return scanner_.acceptOneOf(tokens);
  }

  void expect(std::string_view tokens, std::string_view what) {
    if (!accept(tokens)) scanner_.unexpected(what);
  }

  Sign signOf(Operation operation, int a, int b) const {
    const Sign left = step(a).sign;
    const Sign right = operation == Operation::Subtract ? -step(b).sign : step(b).sign;
    const auto alike = [](Sign x, Sign y) {
      return (x.mayBePositive && y.mayBePositive) || (x.mayBeNegative && y.mayBeNegative);
    };
    switch (operation) {
      case Operation::Add:
      case Operation::Subtract:
        return {left.mayBePositive || right.mayBePositive, left.mayBeNegative || right.mayBeNegative};
      case Operation::Multiply:
      case Operation::Divide:
        return {alike(left, right), a != b && alike(left, -right)};
      case Operation::Negate:
        return -left;
      case Operation::Sum:
      case Operation::Mean:
      case Operation::Tanh:
        return left;
      case Operation::Sin:
      case Operation::Cos:
        return {};
      default:
        return {true, false};
    }
  }

  int add(const Step& next) {
    if (formula_.steps_.size() == kMaxSteps)
      fail(ErrorCode::TooLarge, scanner_.where(), "the score has more than ", kMaxSteps,
           " names and operations, which is the limit.");
    formula_.steps_.push_back(next);
    return countOf(formula_.steps_) - 1;
  }

  int apply(Operation operation, int a, int b) {
    const bool isVector = operation < Operation::Sum && (step(a).isVector || step(b).isVector);
    return add({operation, a, b, 0, isVector, signOf(operation, a, b)});
  }
  int apply(Operation operation, int a) { return apply(operation, a, a); }

  int parseSum() {
    int sum = parseProduct();
    for (bool plus = false; (plus = accept("+")) || accept(kMinus);)
      sum = apply(plus ? Operation::Add : Operation::Subtract, sum, parseProduct());
    return sum;
  }

  int parseProduct() {
    int product = parseFactor();
    for (bool times = false; (times = accept("* × ∘ ⊙")) || accept("/");)
      product = apply(times ? Operation::Multiply : Operation::Divide, product, parseFactor());
    if (scanner_.rest().starts_with("·") || scanner_.rest().starts_with('@'))
      scanner_.reject("write a * b for the product coordinate by coordinate, or dot(a, b) for its sum.");
    return product;
  }

  int parseFactor() {
    if (++depth_ > kMaxNesting)
      fail(ErrorCode::TooLarge, scanner_.where(), "the score nests more than ", kMaxNesting,
           " deep, which is the limit.");
    int factor = accept(kMinus) ? apply(Operation::Negate, parseFactor()) : parsePrimary();
    const bool raised = accept("^ **");
    if (raised) expect("2", "2, which is the only power");
    if (raised || accept("²")) factor = apply(Operation::Multiply, factor, factor);
    --depth_;
    return factor;
  }

  int parsePrimary() {
    if (accept("(")) return closed(parseSum(), ")");
    if (accept("|| ‖")) {
      const int inner = closed(parseSum(), "|| ‖");
      const bool manhattan = scanner_.acceptOneOf("_1 ₁ 1");
      if (!manhattan) scanner_.acceptOneOf("_2 ₂ 2");
      return apply(manhattan ? Operation::Norm1 : Operation::Norm2, inner);
    }
    if (accept("|")) return apply(Operation::Abs, closed(parseSum(), "|"));
    if (scanner_.rest().substr(0, 1).find_first_of("0123456789.") == 0) return parseNumber();
    const Scanner start = scanner_;
    const std::string_view name = scanner_.word();
    if (name.empty()) scanner_.unexpected("h, r, t, a number or a function");
    const std::optional<Operation> input = lookUp(kInputs, name);
    return input ? parseField(*input) : parseCall(name, start);
  }

  int closed(int inner, std::string_view closers) {
    expect(closers, quote(closers.substr(0, closers.find(' '))));
    return inner;
  }

  // Plain decimals only, since the C library's reader of numbers is large.
  int parseNumber() {
    const Scanner start = scanner_;
    double digits = 0;
    double scale = 1;
    const auto readDigits = [&](double shift) {
      for (; scanner_.rest().substr(0, 1).find_first_of("0123456789") == 0; scanner_.skip(1), scale *= shift)
        digits = 10 * digits + (scanner_.rest().front() - '0');
    };
    readDigits(1);
    if (scanner_.accept(".")) readDigits(10);
    const auto value = static_cast<float>(std::min(digits / scale, 1e10));
    if (scanner_.textSince(start) == "." || !(value <= 1e9F))
      start.reject("a number is a plain decimal up to a billion, such as 0.5.");
    return add({Operation::Constant, 0, 0, value, false, {value > 0, false}});
  }

  int parseField(Operation input) {
    const std::string_view name = scanner_.accept(".") ? scanner_.word() : "vector";
    if (name.empty()) scanner_.unexpected("the name of a field, as in r.shift");
    if (name == "T")
      scanner_.reject("vectors need no transpose. Write dot(a, b), or give the field another name.");
    std::vector<std::string>& fields =
        input == Operation::Relation ? formula_.relationFields_ : formula_.entityFields_;
    const auto field = static_cast<int>(std::ranges::find(fields, name) - fields.begin());
    if (field == kMaxFields)
      fail(ErrorCode::TooLarge, scanner_.where(), "the limit is ", kMaxFields, " fields.");
    if (field == countOf(fields)) fields.emplace_back(name);
    return add({input, field, 0, 0, true});
  }

  int parseCall(std::string_view name, const Scanner& start) {
    const std::optional<Operation> function = lookUp(kFunctions, name);
    if (!function && std::ranges::find(kShorthands, name) == kShorthands.end()) rejectName(name, start);
    expect("(", concat("\"(\" after ", name));
    const int a = parseSum();
    if (function) {
      if (*function == Operation::Sqrt && step(a).sign.mayBeNegative)
        start.reject("sqrt needs something that cannot be negative, such as x^2 or abs(x).");
      return apply(*function, closed(a, ")"));
    }
    if (name == "unit") return apply(Operation::Divide, a, apply(Operation::Norm2, closed(a, ")")));
    expect(",", concat("\",\" and a second argument for ", name));
    int b = parseSum();
    while (name == "dot" && accept(",")) b = apply(Operation::Multiply, b, parseSum());
    closed(b, ")");
    if (name == "dot") return apply(Operation::Sum, apply(Operation::Multiply, a, b));
    if (name == "max") return maximum(a, b);
    const int negated = apply(Operation::Negate, a);
    return apply(Operation::Negate, maximum(negated, apply(Operation::Negate, b)));
  }

  int maximum(int a, int b) {
    const int larger = apply(Operation::Add, b, apply(Operation::Relu, apply(Operation::Subtract, a, b)));
    formula_.steps_[larger].sign = {step(a).sign.mayBePositive || step(b).sign.mayBePositive,
                                    step(a).sign.mayBeNegative && step(b).sign.mayBeNegative};
    return larger;
  }

  [[noreturn]] void rejectName(std::string_view name, const Scanner& start) {
    if (!accept("("))
      start.reject("there is no ", quote(name),
                   ". The vectors are h, r and t, and their fields, such as r.shift.");
    std::vector<std::string> names(kFunctions.size());
    std::ranges::transform(kFunctions, names.begin(), &Named::first);
    names.insert(names.end(), kShorthands.begin(), kShorthands.end());
    start.reject("there is no function ", quote(name), ", only ", listAlternatives(names), ".");
  }

  Scanner scanner_;
  ScoreFormula& formula_;
  int depth_ = 0;
};

ScoreFormula::ScoreFormula(std::string_view text) {
  try {
    Parser(text, *this).parse();
  } catch (const Error& error) {
    fail(error.code() == ErrorCode::TooLarge ? error.code() : ErrorCode::InvalidOption,
         "Option \"score\" cannot be read. ", error.what());
  }
}

}  // namespace triplelab
