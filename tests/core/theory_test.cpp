// Witnesses, nearness and expressiveness.
#include "analysis/patterns/theory.h"

#include "analysis/expressiveness/construction.h"
#include "analysis/expressiveness/fit.h"
#include "analysis/patterns/nearness.h"
#include "analysis/patterns/witness.h"
#include "formulas.h"
#include "logic_support.h"

namespace triplelab {
namespace {

// A witness's relations under the plain formulas, on its lattice and on as many random vectors of its domain.
class Accepted {
 public:
  explicit Accepted(const Witness& witness) : witness_(witness), vectors_(witness.sketch.decoder()) {
    Random random(1, Stream::Entities);
    for (Id entity = 0; entity < vectors_.entities.count; ++entity) {
      std::vector<double> moved = points_.emplace_back(asDoubles(vectors_.entities.row(entity)));
      for (double& value : moved) value += 0.3 * random.bell();
      const double length = std::hypot(moved.front(), moved.back());
      double scale = 1;
      if (witness.domain != "all vectors")
        scale = std::clamp(length, 1.0, witness.domain.ends_with("2") ? 2.0 : 1.0) / length;
      for (double& value : moved) value *= scale;
      points_.push_back(moved);
    }
    for (const Fact& fact : everyFact(size(), vectors_.relations.count)) table_.push_back(accepts(fact));
  }

  int size() const { return countOf(points_); }
  bool operator()(Id relation, Id head, Id tail) const {
    return table_[(relation * size() + head) * size() + tail];
  }

 private:
  bool accepts(const Fact& fact) const {
    const std::vector<double> r = asDoubles(vectors_.relations.row(fact.relation));
    const std::vector<double>& h = points_[fact.head];
    const std::vector<double>& t = points_[fact.tail];
    const std::string& model = witness_.options.text("model");
    if (model == "boxe") return std::abs(h[0] + t[1] - r[0]) <= r[2] && std::abs(t[0] + h[1] - r[1]) <= r[3];
    if (model == "expressive")
      return std::abs(h[0] - r[0] - r[3] * t[0]) <= r[4] && std::abs(t[0] - r[1] - r[2] * h[0]) <= r[5];
    return formulas::score(model, 2, {h, r, t, shared_, 0}) >= witness_.threshold.value_or(0);
  }

  const Witness& witness_;
  Decoder vectors_;
  std::vector<double> shared_ = asDoubles(vectors_.shared.all());
  std::vector<std::vector<double>> points_;
  std::vector<bool> table_;
};

struct Instance {
  bool premise;
  bool conclusion;
  // It shows that the rule does not bring with it every loop, symmetry, its converse, or a spare premise.
  bool isSparing;
};

Instance instanceOf(Pattern pattern, const Accepted& r, Id x, Id y, Id z) {
  switch (pattern) {
    case Pattern::Symmetry:
      return {r(0, x, y), r(0, y, x), r(0, x, y) && !r(0, x, x)};
    case Pattern::AntiSymmetry:
      return {r(0, x, y), !r(0, y, x), true};
    case Pattern::Inversion:
      return {r(0, x, y) || r(1, y, x), r(0, x, y) && r(1, y, x), r(0, x, y) && !r(0, y, x)};
    case Pattern::Composition:
      return {r(0, x, y) && r(1, y, z), r(2, x, z), r(0, x, y) && !r(2, x, y)};
    case Pattern::Hierarchy:
      return {r(0, x, y), r(1, x, y), r(1, x, y) && !r(0, x, y)};
    case Pattern::Intersection:
      return {r(0, x, y) && r(1, x, y), r(2, x, y), r(0, x, y) && !r(2, x, y)};
    default:
      return {r(0, x, y), !r(1, x, y), r(1, x, y)};
  }
}

void expectRuleHolds(Pattern pattern, const Accepted& r) {
  bool applies = false;
  bool breaks = false;
  bool spares = false;
  for (const auto& [x, unused, y] : everyFact(r.size(), 1)) {
    for (Id z = 0; z < (pattern == Pattern::Composition && r(0, x, y) ? r.size() : 1); ++z) {
      const Instance instance = instanceOf(pattern, r, x, y, z);
      applies |= instance.premise;
      breaks |= instance.premise && !instance.conclusion;
      spares |= instance.isSparing;
    }
  }
  EXPECT_EQ(std::tuple(applies, breaks, spares), std::tuple(true, false, true));
}

TEST(Theory, EveryYesHasAWitnessThatHoldsAndEveryCellAReason) {
  int witnesses = 0;
  for (const ModelType& model : modelTypes()) {
    for (const PatternType& type : kPatterns) {
      SCOPED_TRACE(concat(model.name, " ", type.name));
      const Theory theory = theoryOf(model.name, type.pattern);
      const std::optional<Witness> witness = witnessOf(model.name, type.pattern);
      EXPECT_FALSE(theory.reason.empty());
      EXPECT_EQ(witness.has_value(), theory.answer == Theory::Answer::Yes ||
                                         (type.pattern == Pattern::Intersection && !theory.dispute.empty()));
      if (!witness) continue;
      ++witnesses;
      expectRuleHolds(type.pattern, Accepted(*witness));
      for (const RuleReport& report : witness->check(type.pattern)) EXPECT_EQ(report.confidence(), 1.0);
    }
  }
  EXPECT_EQ(witnesses, 64);
}

TEST(Theory, AgreementNeedsSeventyPerCent) {
  const Theory yes = theoryOf("rotate", Pattern::Symmetry);
  const Theory no = theoryOf("transe", Pattern::Symmetry);
  EXPECT_EQ(std::tuple(agreesWith(yes, 14, 20), agreesWith(yes, 13, 20), agreesWith(no, 6, 20),
                       agreesWith(no, 7, 20)),
            std::tuple(true, false, true, false));
  EXPECT_EQ(agreesWith(theoryOf("conve", Pattern::Symmetry), 20, 20), std::nullopt);
}

TEST(Nearness, IsZeroAtEachWitnessAndNotAtRandomParameters) {
  int measured = 0;
  for (const ModelType& model : modelTypes()) {
    for (const PatternType& type : kPatterns) {
      std::optional<Witness> witness = witnessOf(model.name, type.pattern);
      if (!witness) continue;
      SCOPED_TRACE(concat(model.name, " ", type.name));
      Options options = witness->options;
      options.set("loss", "logistic");
      options.set("margin", 0.4);
      Embedding embedding(randomGraph(4, 3, 40), options);
      embedding.finish();
      const auto gap = [&] {
        const auto nearness = nearnessOf(
            embedding, type.pattern, std::span(std::array<const Id, 3>{0, 1, 2}).first(type.relationCount()));
        return nearness ? nearness->gap : -1;
      };
      const double untrained = gap();
      if (untrained < 0) continue;
      const Decoder given = witness->sketch.decoder();
      std::ranges::copy(given.relations.all(), embedding.relations().parameters().values().begin());
      std::ranges::copy(given.shared.all(), embedding.shared().parameters().values().begin());
      std::ranges::copy(given.entities.slice({0, 4}).all(),
                        embedding.entities().parameters().values().begin());
      // QuatE's mean is shorter than a rotation.
      EXPECT_NEAR(gap(), model.name == "quate" && type.pattern == Pattern::Intersection ? 0.1716 : 0, 1e-3);
      measured += untrained > 1e-3 ? 1 : 0;
    }
  }
  EXPECT_GT(measured, 50);
}

Separation fitted(const char* text, const char* model) {
  Fit fit(*graphOf(text), modelChoice(model), Options(fitOptions()));
  finishInSlices(fit);
  return fit.best();
}

TEST(Expressiveness, AModelFailsWhereItProvablyMust) {
  const char* const triangle = "r(a,b) r(b,c) r(c,a) ¬r(a,a) ¬r(b,b) ¬r(c,c)";
  EXPECT_FALSE(fitted(triangle, "transe").wrong.empty());
  EXPECT_TRUE(fitted(triangle, "rotate").wrong.empty());
  EXPECT_EQ(fitted("r(a,b) ¬r(b,a)", "distmult").wrong.size(), 1);
  EXPECT_GT(fitted("r(a,b) ¬r(b,a)", "complex").gap, 1);
  EXPECT_TRUE(
      fails([] { fitted("r(a,b)", "transe"); }, ErrorCode::NoNegative, "mark at least one fact as false"));
}

TEST(Expressiveness, TheConstructionsGiveEachFactItsMark) {
  for (int seed = 0; seed < 10; ++seed) {
    Random random(seed, Stream::Split);
    std::string text = "r0(e0,e1) ¬r1(e1,e0) ";
    for (const Fact& fact : everyFact(4, 2)) {
      const uint32_t mark = fact.head + fact.tail == 1 ? 2 : random.below(3);
      if (mark < 2)
        text += concat(mark == 0 ? "¬" : "", "r", fact.relation, "(e", fact.head, ",e", fact.tail, ") ");
    }
    const Graph graph = graphOf(text);
    for (const char* model : {"rescal", "simple", "tucker"}) {
      const Sketch sketch = construct(*graph, model).sketch;
      const Decoder built = sketch.decoder();
      for (const Fact& fact : sketch.allFacts()) {
        const double score = formulas::score(
            model, 1,
            {asDoubles(built.entities.row(fact.head)), asDoubles(built.relations.row(fact.relation)),
             asDoubles(built.entities.row(fact.tail)), asDoubles(built.shared.all()), 0});
        EXPECT_EQ(score, (graph->partOf(fact) == Part::Train) - (graph->partOf(fact) == Part::False))
            << model;
      }
      EXPECT_TRUE(Separation(*graph, sketch.scores()).wrong.empty());
    }
  }
}

}  // namespace
}  // namespace triplelab
