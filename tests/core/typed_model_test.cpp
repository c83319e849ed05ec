// Scores that a student types.
#include <cmath>

#include "embedding/typed/score_formula.h"
#include "logic_support.h"

namespace triplelab {
namespace {

using Vector = std::span<const double>;
// The whole rows of head, relation and tail, whose fields are kLength long.
using PlainScore = std::function<double(Vector, Vector, Vector)>;

constexpr int kLength = 6;

double total(const std::function<double(int)>& term) {
  double sum = 0;
  for (int i = 0; i < kLength; ++i) sum += term(i);
  return sum;
}

std::vector<std::pair<std::string, PlainScore>> typedScores() {
  constexpr int n = kLength;
  return {
      {"-norm1(h*r.scale+r.shift-t)",
       [](Vector h, Vector r, Vector t) {
         return -total([&](int i) { return std::abs(h[i] * r[i] + r[n + i] - t[i]); });
       }},
      {"−‖h+r−t‖₂^2/2",
       [](Vector h, Vector r, Vector t) {
         return -total([&](int i) { return std::pow(h[i] + r[i] - t[i], 2); }) / 2;
       }},
      {"dot(h.a,r,t.b)+mean(t.a)-0.25",
       [](Vector h, Vector r, Vector t) {
         return total([&](int i) { return h[i] * r[i] * t[n + i] + t[i] / n; }) - 0.25;
       }},
      {"-sum(sqrt((h*cos(r)-t)^2+(sin(h)*r)²))",
       [](Vector h, Vector r, Vector t) {
         return -total(
             [&](int i) { return std::hypot(h[i] * std::cos(r[i]) - t[i], std::sin(h[i]) * r[i]); });
       }},
      {"sum(tanh(h*t)*sigmoid(r-t)/(1+exp(h)))",
       [](Vector h, Vector r, Vector t) {
         return total([&](int i) {
           return std::tanh(h[i] * t[i]) / (1 + std::exp(t[i] - r[i])) / (1 + std::exp(h[i]));
         });
       }},
      {"sum(max(h,t)*min(r,0.1)+relu(t)-|h-t|)",
       [](Vector h, Vector r, Vector t) {
         return total([&](int i) {
           return std::max(h[i], t[i]) * std::min(r[i], 0.1) + std::max(t[i], 0.0) - std::abs(h[i] - t[i]);
         });
       }},
      {"dot(unit(h+r),t)",
       [](Vector h, Vector r, Vector t) {
         return total([&](int i) { return (h[i] + r[i]) * t[i]; }) /
                std::sqrt(total([&](int i) { return std::pow(h[i] + r[i], 2); }));
       }},
  };
}

void expectFormulaHolds(const std::string& text, const PlainScore& plain, Side side) {
  constexpr int kCandidates = 40;  // More than the comparator takes at once.
  SCOPED_TRACE(text);
  Learner learner(randomGraph(kCandidates, 1, 200),
                  concat("score=", text, " initScale=0.7 dimension=", kLength));
  const Decoder decoder = learner.embedding.decoder();
  const Comparator& comparator = decoder.model.comparator();
  const int width = decoder.entities.width;
  std::vector<double> candidates = asDoubles(decoder.entities.all());
  std::vector<double> anchor = asDoubles(decoder.entities.row(3));
  for (double& value : anchor) value += 0.01;
  std::vector<double> relation = asDoubles(decoder.relations.row(0));
  const Matrix weights = randomMatrix(1, kCandidates, 5);
  const auto scoreOf = [&](int i) {
    const Vector candidate = std::span(candidates).subspan(i * width, width);
    return side == Side::Tail ? plain(anchor, relation, candidate) : plain(candidate, relation, anchor);
  };
  const auto objective = [&] {
    double sum = 0;
    for (int i = 0; i < kCandidates; ++i) sum += weights.values()[i] * scoreOf(i);
    return sum;
  };

  Tape tape;
  const Query query{3, 0, side};
  const ConstRows built = decoder.build(tape, {&query, 1}).rows.value;
  std::vector<float> row(built[0], built[0] + built.width);
  std::ranges::copy(anchor, row.begin());
  std::vector<float> scores(kCandidates);
  std::vector<float> byQuery(row.size());
  Matrix byCandidate(kCandidates, width);
  comparator.score(row.data(), decoder.entities, scores.data());
  comparator.backward(row.data(), decoder.entities, weights.values().data(), nullptr, byQuery.data(),
                      byCandidate.rows());
  for (int i = 0; i < kCandidates; ++i) {
    EXPECT_NEAR(scores[i], scoreOf(i), 1e-4);
    std::vector<float> alone(width);
    const WeightedRow pair{row.data(), weights.values()[i]};
    comparator.addCandidateGradient(decoder.entities[i], {&pair, 1}, width, alone.data(), alone.data());
    for (int j = 0; j < width; ++j) EXPECT_NEAR(alone[j], byCandidate.rows()[i][j], 1e-5);
  }
  for (size_t i = 0; i < candidates.size(); ++i)
    EXPECT_NEAR(byCandidate.values()[i], slopeOf(objective, candidates[i]), 1e-3);
  for (int i = 0; i < width; ++i) EXPECT_NEAR(byQuery[i], slopeOf(objective, anchor[i]), 1e-3);
  for (size_t i = 0; i < relation.size(); ++i)
    EXPECT_NEAR(byQuery[width + i], slopeOf(objective, relation[i]), 1e-3);
}

TEST(TypedModel, ScoresAndDifferentiatesAsItsFormulaSays) {
  for (const auto& [text, formula] : typedScores()) {
    for (const Side side : {Side::Head, Side::Tail}) expectFormulaHolds(text, formula, side);
  }
}

// The larger graph sums each row's gradient in the second phase, and the smaller in the first.
TEST(TypedModel, TrainsAsTheBuiltInTransEDoes) {
  for (const Graph& graph : {randomGraph(30, 3, 300), randomGraph(3000, 3, 600)}) {
    Learner builtIn(graph, "model=transe norm=2 dimension=24");
    Learner typed(graph, "score=-norm2(h+r-t) dimension=24");
    EXPECT_EQ(typed.score({1, 2, 3}), builtIn.score({1, 2, 3}));
    builtIn.trainEpochs(2);
    const Threads threads(2);
    typed.trainEpochs(2);
    EXPECT_NEAR(typed.trainer.history().back().loss, builtIn.trainer.history().back().loss, 1e-4);
    EXPECT_NEAR(typed.mrr(Part::Test), builtIn.mrr(Part::Test), 0.01);
  }
}

TEST(TypedModel, KnowsADistanceByItsForm) {
  for (const char* text :
       {"-norm1(h+r-t)", "0-sum((h*r-t)^2)-2*||h-t||_1", "-mean(max(0,h+r-t))", "min(0,dot(h,r,t))"})
    EXPECT_EQ(ScoreFormula(text).ceiling(), 0.0F) << text;
  for (const char* text : {"6-norm(h+r-t)", "-norm(h+r-t)+6"})
    EXPECT_EQ(ScoreFormula(text).ceiling(), 6.0F) << text;
  for (const char* text :
       {"sum(h*r*t)", "1-sum(h+r-t)", "-sum(h*t*|r|)", "exp(-norm(h+r-t))", "-sum(min(|h|,r-t))"})
    EXPECT_EQ(ScoreFormula(text).ceiling(), std::nullopt) << text;
}

TEST(TypedModel, SaysWhatIsWrongAndWhere) {
  const auto refuses = [](const std::string& text, const char* fragment,
                          ErrorCode code = ErrorCode::InvalidOption) {
    return fails([&] { const ScoreFormula formula(text); }, code, fragment);
  };
  EXPECT_TRUE(refuses("h + r - t", "this gives a vector"));
  EXPECT_TRUE(refuses("-norm1(h + r - x)", "column 16: there is no \"x\""));
  EXPECT_TRUE(refuses("-nrom(h + r - t)", "column 2: there is no function \"nrom\""));
  EXPECT_TRUE(refuses("-norm1(h + r - t", "column 17: expected \")\""));
  EXPECT_TRUE(refuses("||h + r - t||", "Put a minus in front"));
  EXPECT_TRUE(refuses("sum(h.T * r * t)", "no transpose"));
  EXPECT_TRUE(refuses("sigmoid(sum(h * r * t))", "leave out the outer sigmoid"));
  EXPECT_TRUE(refuses("sum(h * t)", "never uses r"));
  EXPECT_TRUE(refuses("sum(sqrt(h * r * t))", "sqrt needs something that cannot be negative"));
  EXPECT_TRUE(refuses("sum(h r t)", "column 7: expected \")\""));
  EXPECT_TRUE(refuses("sum(h*r*t)^25", "the end of the score"));
  EXPECT_TRUE(refuses(std::string(100'000, '('), "32 deep", ErrorCode::TooLarge));
  std::string sum = "sum(h";
  for (int i = 0; i < 200; ++i) sum += "+r";
  EXPECT_TRUE(refuses(sum, "more than 200", ErrorCode::TooLarge));
}

// Whatever the text, it is refused with an Error, or it gives a model that can take a step.
TEST(Fuzz, TheScoreParser) {
  const std::vector<std::string> pieces{"(",     ")",    ",",    "|",    "||",  "‖",  "-",
                                        "+h",    "*t.b", "/r",   "^2",   "0.5", ".",  "sum(",
                                        "unit(", "max(", "sin(", "dot(", " ",   "\n", "\xE2"};
  const auto starts = typedScores();
  const Graph graph = randomGraph(4, 1, 10);
  int read = 0;
  for (int round = 0; round < fuzzRounds(); ++round) {
    Random random(round, Stream::Shuffle);
    Options options = optionsFrom(embeddingOptions(), "dimension=5 validateEvery=0");
    options.set("score", mutated(starts[round % starts.size()].first, pieces, random));
    try {
      Embedding embedding(graph, options);
      embedding.finish();
      ++read;
      Trainer(embedding).advance(1, Deadline::never());
    } catch (const Error& error) {
      ASSERT_TRUE(error.code() == ErrorCode::Diverged ||
                  std::string(error.what()).find("Line ") != std::string::npos)
          << error.what();
    }
  }
  EXPECT_GT(read, fuzzRounds() / 100);
}

}  // namespace
}  // namespace triplelab
