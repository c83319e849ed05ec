// The design of an experiment, and what trials make of it.
#include <set>

#include "analysis/patterns/cell.h"
#include "logic/miner.h"
#include "logic/reasoning_options.h"
#include "logic_support.h"

namespace triplelab {
namespace {

Question questionOn(const std::string& model, const std::string& rules, const std::string& settings = "",
                    const Graph& graph = nullptr) {
  return {model.find('(') == std::string::npos ? modelChoice(model) : modelChoice("custom", model),
          optionsFrom(patternOptions(), settings), graph ? rulesOn(*graph, rules) : rulesAlone(rules), 0,
          graph};
}

RuleReport reportOn(const Graph& graph, const std::string& rule, Part last) {
  const RuleSet rules = rulesOn(*graph, rule);
  Evidence evidence(graph, last, rules);
  RuleCheck check(evidence, rules.rules(), 0);
  check.finish();
  return check.reports()[0];
}

// Every negative that this many steps of training meet.
std::set<Fact> negativesOf(Run& run, int steps) {
  std::set<Fact> met;
  Batch batch;
  Candidates candidates;
  for (int step = 0; step < steps; ++step) {
    run.trainer.feed().select(step, batch);
    run.trainer.feed().candidates(batch, {0, countOf(batch.queries)}, Feed::Common::CopiedToOwn, candidates);
    for (int i = 0; i < countOf(batch.queries); ++i) {
      for (const Id id : candidates.own[i].subspan(batch.answers[i].size()))
        met.insert(Fact::of(batch.queries[i], id));
    }
  }
  return met;
}

void expectUnseen(const Design& design, Variant variant) {
  const Graph graph = design.graphFor(variant);
  Run run(graph, protocolFor(modelChoice("transe"), {16, 1, 1}));
  const std::set<Fact> negatives = negativesOf(run, 30);
  const auto isUnseen = [&](const Fact& fact) {
    return !negatives.contains(fact) && graph->partOf(fact) != Part::Train;
  };
  for (const Fact& fact : graph->facts(Part::Train)) EXPECT_FALSE(negatives.contains(fact));
  for (const Fact& fact : graph->facts(Part::TestFalse)) EXPECT_TRUE(isUnseen(fact));
  for (const Design::Probe& probe : design.probes()) {
    EXPECT_TRUE(isUnseen(probe.fact));
    for (const Fact& premise : probe.premises) EXPECT_EQ(graph->partOf(premise), Part::Train);
    for (Id other = 0; other < 40 && variant == Variant::Main; ++other)
      EXPECT_FALSE(negatives.contains({probe.fact.head, probe.fact.relation, other}));
  }
}

TEST(Design, HoldsOutConclusionsAndHidesAllThatItCompares) {
  for (const PatternType& type : kPatterns) {
    for (const char* settings : {"", "tangled=true"}) {
      SCOPED_TRACE(concat(type.name, " ", settings));
      const Question question = questionOn("transe", exampleRule(type.pattern), settings);
      const Design design = question.designFor({0, 1}, 3);
      if (*settings == '\0') {
        EXPECT_EQ(std::pair(countOf(design.probes()), design.demonstrations()), std::pair(6, 18));
      }
      for (const Variant variant : {Variant::Main, Variant::Control, Variant::Moved}) {
        expectUnseen(design, variant);
      }
    }
  }
}

TEST(Design, TheRuleHoldsInItsGraphAndFailsInTheControls) {
  for (const PatternType& type : kPatterns) {
    SCOPED_TRACE(type.name);
    const std::string rule = exampleRule(type.pattern);
    const Question question = questionOn("transe", rule);
    const Design design = question.designFor({0, 1}, 1);
    const Graph graph = design.graphFor(Variant::Main);
    const Graph control = design.graphFor(Variant::Control);
    EXPECT_EQ(reportOn(graph, rule, Part::Test).confidence(), 1.0);
    EXPECT_LE(reportOn(control, rule, Part::Train).confidence(), 0.25);
    EXPECT_LE(reportOn(design.graphFor(Variant::Moved), rule, Part::Train).confidence(), 0.25);
    for (Id entity = 0; entity < graph->entities().size() && !design.probes()[0].isForbidden; ++entity)
      EXPECT_EQ(control->degree(entity), graph->degree(entity));
  }
}

TEST(Design, HidesWhatAnotherRuleWouldGiveAway) {
  const Question question = questionOn("transe", "a(x,y) & b(y,z) => c(x,z)\nc(x,y) <=> d(y,x)");
  const Design design = question.designFor({0, 1}, 1);
  const Graph graph = design.graphFor(Variant::Main);
  for (const Design::Probe& probe : design.probes())
    EXPECT_EQ(graph->partOf({probe.fact.tail, 3, probe.fact.head}), Part::Unknown);
}

TEST(Design, SaysWhyARuleCannotBeTried) {
  const auto refuses = [](const char* rule, const Graph& graph, const char* fragment) {
    return fails([&] { questionOn("transe", rule, "", graph).designFor({0, 1}, 1); }, ErrorCode::InvalidData,
                 fragment);
  };
  EXPECT_TRUE(refuses("a(x,y) => b(x,y) or c(x,y)", nullptr, "can only be checked"));
  EXPECT_TRUE(refuses("a(x,x) => false", nullptr, "concludes no single fact"));
  EXPECT_TRUE(refuses("a(x,y) => a(y,x)", graphOf("a(ann,bob) a(cat,dan)"), "This graph has 2"));
  EXPECT_TRUE(refuses("a(x,y) => a(y,x)", graphOf("a(ann,bob) ¬a(bob,ann)"),
                      "a(bob, ann), which the graph states to be false"));
}

TEST(Miner, FindsTheRulesPlantedInAGeneratedGraph) {
  const Question question = questionOn("transe", "a(x,y) <=> b(y,x)\nc(x,y) & d(y,z) => e(x,z)");
  const Graph graph = question.designFor({0, 2}, 1).graphFor(Variant::Main);
  Miner miner(*graph, Options(kMiningOptions));
  miner.finish();
  std::vector<std::pair<Pattern, std::array<Id, 3>>> found;
  for (const MinedRule& rule : miner.rules()) {
    if (rule.pattern != Pattern::AntiSymmetry) found.emplace_back(rule.pattern, rule.relations);
  }
  EXPECT_EQ(found, (decltype(found){{Pattern::Inversion, {0, 1, 0}}, {Pattern::Composition, {2, 3, 4}}}));
}

TEST(Trial, ReachesEachVerdictForItsReason) {
  const auto outcomeOf = [](const char* model, Pattern pattern) {
    const Question question = questionOn(model, exampleRule(pattern));
    Trial trial(question, 1);
    trial.finish();
    return trial.outcome();
  };
  EXPECT_EQ(outcomeOf("rotate", Pattern::Symmetry).verdict, Verdict::Learned);
  EXPECT_EQ(outcomeOf("distmult", Pattern::Symmetry).verdict, Verdict::Assumed);
  const Trial::Outcome shrunk = outcomeOf("transe", Pattern::Symmetry);
  EXPECT_EQ(std::pair(shrunk.verdict, shrunk.worst()->kind), std::pair(Verdict::CouldNotFit, Rival::Loop));
  const Trial::Outcome tied = outcomeOf("distmult", Pattern::Inversion);
  EXPECT_EQ(std::tuple(tied.verdict, tied.worst()->kind, tied.worst()->auc),
            std::tuple(Verdict::NotLearned, Rival::Flipped, 0.5));
  EXPECT_TRUE(outcomeOf("sum(exp(exp(9*h))*r*t)", Pattern::Symmetry).diverged);
}

TEST(Cell, IsTheSameOnAnyThreadsAndInAnySlices) {
  const Question question = questionOn("complex", exampleRule(Pattern::Inversion), "seeds=5 seed=7 steps=20");
  Cell alone(question);
  alone.finish();
  const Threads threads(3);
  Cell shared(question);
  finishInSlices(shared);
  for (size_t i = 0; i < 5; ++i) {
    EXPECT_EQ(shared.entries()[i].seed, 7 + i);
    EXPECT_EQ(shared.entries()[i].outcome.probeScores, alone.entries()[i].outcome.probeScores);
  }
}

}  // namespace
}  // namespace triplelab
