#include "learning/network_operations.h"

#include "gnn_support.h"

namespace triplelab::gnn {
namespace {

using Vars = std::span<const Var>;

// Its last row and last column are empty.
SparseMatrix randomPattern(int rows, int columns, int entriesPerRow) {
  Random random(5, Stream::Generator);
  SparseMatrix matrix;
  for (int row = 0; row < rows; ++row) {
    for (int i = 0; i < entriesPerRow && row + 1 < rows; ++i)
      matrix.add(static_cast<Id>(random.below(columns - 1)), random.bell());
    matrix.endRow();
  }
  matrix.finish(columns);
  return matrix;
}

struct Operation {
  const char* name;
  std::vector<std::pair<int, int>> shapes;
  std::function<Var(Vars)> run;
};

// Widths of 13 and 61 take every kind of strip.
std::vector<Operation> operationsOn(const SparseMatrix& pattern, std::span<const Id> ids) {
  const int rows = pattern.rows().count();
  const int columns = pattern.columns().count();
  const int entries = pattern.entryCount();
  const auto standardised = [](Vars x) {
    return standardiseColumns(x[0], x[0].tape->scratch(2, x[0].width()));
  };
  return {
      {"dense", {{rows, 6}, {6, 13}}, [](Vars x) { return dense(x[0], x[1]); }},
      {"dense, finished",
       {{rows, 13}, {13, 9}, {1, 9}},
       [](Vars x) { return dense(x[0], x[1], {x[2], true}); }},
      {"sparse",
       {{columns, 61}, {1, 61}},
       [&](Vars x) { return sparseProduct(pattern, x[0], {x[1], true}); }},
      {"sparse, dropped",
       {{columns, 5}},
       [&](Vars x) { return sparseProduct(pattern, x[0], {}, {0.4F, 9}); }},
      {"weighted",
       {{entries, 3}, {columns, 15}, {1, 15}},
       [&](Vars x) { return weightedProduct(pattern, Transpose::No, x[0], x[1], {x[2], true}); }},
      {"weighted, transposed",
       {{entries, 1}, {rows, 6}},
       [&](Vars x) { return weightedProduct(pattern, Transpose::Yes, x[0], x[1]); }},
      {"attention", {{rows, 5}, {columns, 5}}, [&](Vars x) { return attention(pattern, x[0], x[1], 0.2F); }},
      {"maximum", {{columns, 5}}, [&](Vars x) { return maximum(pattern, x[0]); }},
      {"pairs",
       {{rows, 15}, {rows, 5}},
       [=](Vars x) { return pairProducts(x[0], ids.first(3), x[1], ids.last(3)); }},
      {"pairs in one table",
       {{rows, 5}},
       [=](Vars x) { return pairProducts(x[0], ids.first(3), x[0], ids.last(3)); }},
      {"pieces", {{rows, 15}}, [](Vars x) { return sumPieces(x[0], 3); }},
      {"dropout", {{rows, 7}}, [](Vars x) { return dropout(x[0], {0.3F, 4}); }},
      {"softmax", {{rows, 6}}, [](Vars x) { return softmaxRows(x[0]); }},
      {"layer norm", {{rows, 7}}, [](Vars x) { return standardiseRows(x[0]); }},
      {"batch norm", {{rows, 7}}, standardised},
      {"scale", {{rows, 7}, {1, 7}, {1, 7}}, [](Vars x) { return scaleColumns(x[0], x[1], {x[2], true}); }},
      {"views", {{rows, 6}}, [](Vars x) { return reshape(firstRows(x[0], 3), 2) * 2; }},
  };
}

// Runs an operation and weighs its result with fixed random numbers.
class Probe {
 public:
  explicit Probe(const Operation& operation) : operation_(operation) {
    for (const auto& [rows, width] : operation.shapes)
      inputs.push_back(randomMatrix(rows, width, inputs.size() + 1));
  }

  double forward() {
    tape_.clear();
    variables.clear();
    for (const Matrix& input : inputs) variables.push_back(tape_.input(input.rows()));
    out = operation_.run(variables);
    upstream_ = randomMatrix(out.rows(), out.width(), 77);
    const std::span<const float> values = out.value.all();
    return std::inner_product(values.begin(), values.end(), upstream_.values().begin(), 0.0);
  }

  std::vector<std::vector<float>> gradients() {
    forward();
    tape_.zeroGradients();
    std::ranges::copy(upstream_.values(), out.gradient.data);
    while (tape_.stepBack()) {
    }
    std::vector<std::vector<float>> all;
    all.reserve(variables.size());
    for (const Var& variable : variables)
      all.emplace_back(variable.gradient.all().begin(), variable.gradient.all().end());
    return all;
  }

  std::vector<Matrix> inputs;
  std::vector<Var> variables;
  Var out;

 private:
  const Operation& operation_;
  Tape tape_;
  Matrix upstream_;
};

constexpr std::array<Id, 4> kPairIds{2, 2, 0, 4};

TEST(NetworkOperations, MatchFiniteDifferences) {
  const SparseMatrix pattern = randomPattern(6, 7, 3);
  for (const Operation& operation : operationsOn(pattern, kPairIds)) {
    Probe probe(operation);
    const std::vector<std::vector<float>> gradients = probe.gradients();
    for (size_t input = 0; input < gradients.size(); ++input) {
      EXPECT_GT(std::ranges::max(gradients[input]) - std::ranges::min(gradients[input]), 0.1F)
          << operation.name;
      for (size_t i = 0; i < gradients[input].size(); ++i) {
        ASSERT_TRUE(
            hasSlope([&] { return probe.forward(); }, probe.inputs[input].values()[i], gradients[input][i]))
            << operation.name << ", input " << input << ", number " << i;
      }
    }
  }
}

TEST(NetworkOperations, InManyChunksGiveTheSameBitsOnAnyThreadsAndTheRightSlope) {
  const SparseMatrix pattern = randomPattern(3001, 2502, 4);
  for (const Operation& operation : operationsOn(pattern, kPairIds)) {
    Probe probe(operation);
    const double value = probe.forward();
    const std::vector<std::vector<float>> gradients = probe.gradients();
    const Threads threads(3);
    EXPECT_EQ(probe.forward(), value) << operation.name;
    EXPECT_EQ(probe.gradients(), gradients) << operation.name;

    // Along the gradient, the function rises by the gradient's squared length.
    for (size_t input = 0; input < gradients.size(); ++input) {
      const std::vector<float>& gradient = gradients[input];
      const float step = 1e-3F / std::max(std::ranges::max(gradient), -std::ranges::min(gradient));
      const auto movedBy = [&](float distance) {
        addScaled(gradient.data(), countOf(gradient), distance, probe.inputs[input].values().data());
        return probe.forward();
      };
      const double above = movedBy(step);
      const double rise = (above - movedBy(-2 * step)) / (2 * step);
      movedBy(step);
      EXPECT_NEAR(rise / std::inner_product(gradient.begin(), gradient.end(), gradient.begin(), 0.0), 1, 0.02)
          << operation.name;
    }
  }
}

TEST(NetworkOperations, ProductsMatchPlainLoops) {
  const SparseMatrix pattern = randomPattern(403, 403, 3);
  const Matrix x = randomMatrix(403, 37, 1);
  const Matrix weights = randomMatrix(37, 61, 2);
  Tape tape;
  const Var product = dense(tape.input(x.rows()), tape.input(weights.rows()));
  const Var gathered = sparseProduct(pattern, product);
  for (int row = 0; row < 403; ++row) {
    for (int column = 0; column < 61; ++column) {
      double sum = 0;
      for (int k = 0; k < 37; ++k) sum += x.rows()[row][k] * weights.rows()[k][column];
      ASSERT_NEAR(product.value[row][column], sum, 1e-4);
      sum = 0;
      for (int k = pattern.rows().starts[row]; k < pattern.rows().starts[row + 1]; ++k)
        sum += pattern.rows().weights[k] * product.value[pattern.rows().others[k]][column];
      ASSERT_NEAR(gathered.value[row][column], sum, 1e-4);
    }
  }
}

TEST(NetworkOperations, DropoutKeepsItsShareAndTheMean) {
  Tape tape;
  const Var ones = constant(tape, 999, 101, 1);
  const std::span<const float> first = dropout(ones, {0.6F, 1}).value.all();
  const std::span<const float> second = dropout(ones, {0.6F, 2}).value.all();
  EXPECT_NEAR(static_cast<double>(std::ranges::count(first, 0)) / countOf(first), 0.6, 0.01);
  EXPECT_NEAR(std::accumulate(first.begin(), first.end(), 0.0) / countOf(first), 1, 0.02);
  // Independent masks, and independent neighbours, have a mean product of 1.
  EXPECT_NEAR(std::inner_product(first.begin(), first.end(), second.begin(), 0.0) / countOf(first), 1, 0.03);
  EXPECT_NEAR(std::inner_product(first.begin() + 1, first.end(), first.begin(), 0.0) / countOf(first), 1,
              0.03);
}

}  // namespace
}  // namespace triplelab::gnn
