#include "embedding/fact_classification.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "embedding/evaluation.h"
#include "embedding/negative_sampler.h"

namespace triplelab {
namespace {

Part falsePartOf(Part part) { return part == Part::Valid ? Part::ValidFalse : Part::TestFalse; }

// As in ranking, validation knows nothing of the test facts.
std::optional<Fact> drawFalseFact(const KnowledgeGraph& graph, Part part, const Fact& fact, Random random) {
  const Side first = random.below(2) == 0 ? Side::Head : Side::Tail;
  std::vector<Id> excluded;
  for (const Side side : {first, opposite(first)}) {
    graph.knownAnswers(fact.query(side), part, excluded);
    mergeInto(excluded, graph.index(Part::Unknown).answers(fact.query(side)));
    const CorruptionSet allowed({}, graph.entities().size(), excluded);
    if (allowed.size() > 0)
      return Fact::of(fact.query(side), allowed[static_cast<int>(random.below(allowed.size()))]);
  }
  return std::nullopt;
}

std::vector<Example> examplesIn(Range range, std::span<const float> scores, const std::vector<bool>& truths) {
  std::vector<Example> examples;
  for (int i = range.begin; i < range.end; ++i) examples.push_back({scores[i], truths[i]});
  return examples;
}

}  // namespace

std::span<const OptionSpec> classificationOptions() {
  static constexpr std::array specs{
      OptionSpec::choice("thresholds", "per-relation common",
                         "Choose a threshold for each relation, or one for all."),
      OptionSpec::integer("seed", 0, UINT32_MAX, 1,
                          "Seed of the false facts that are drawn when none are stated."),
  };
  return specs;
}

FactClassification::FactClassification(const KnowledgeGraph& graph, Part part, const Options& options)
    : relationCount_(graph.relations().size()), perRelation_(options.is("thresholds", "per-relation")) {
  if (part != Part::Valid && part != Part::Test)
    fail(ErrorCode::InvalidOption, "Only valid and test facts can be classified.");
  requireFacts(graph, Part::Valid, "choose thresholds on");
  requireFacts(graph, part, "classify");
  const auto seed = static_cast<uint64_t>(options.number("seed"));
  list(graph, Part::Valid, Random(seed, Stream::FalseFacts, 0));
  tuning_ = judged_ = {0, countOf(facts_)};
  if (part == Part::Valid) return;
  list(graph, part, Random(seed, Stream::FalseFacts, 1));
  judged_ = {tuning_.end, countOf(facts_)};
}

bool FactClassification::statesFalseFacts(const KnowledgeGraph& graph, Part part) {
  return !graph.facts(falsePartOf(part)).empty();
}

void FactClassification::list(const KnowledgeGraph& graph, Part part, const Random& random) {
  for (const Fact& fact : graph.facts(part)) facts_.push_back(fact);
  truths_.resize(facts_.size(), true);
  if (statesFalseFacts(graph, part)) {
    for (const Fact& fact : graph.facts(falsePartOf(part))) facts_.push_back(fact);
  } else {
    for (const Fact& fact : graph.facts(part)) {
      if (const auto drawn = drawFalseFact(graph, part, fact, random.forItem(fact.key())))
        facts_.push_back(*drawn);
    }
  }
  if (facts_.size() == truths_.size())
    fail(ErrorCode::NoNegative, "No negative exists: every replacement in a ", nameOf(part),
         " fact is true or unknown.");
  truths_.resize(facts_.size(), false);
}

FactClassification::Result FactClassification::judge(std::span<const float> scores) const {
  Result result;
  result.commonThreshold = ThresholdSweep(examplesIn(tuning_, scores, truths_)).mostAccurateThreshold();
  std::vector<std::vector<Example>> tuning(relationCount_);
  for (int i = tuning_.begin; i < tuning_.end && perRelation_; ++i)
    tuning[facts_[i].relation].push_back({scores[i], truths_[i]});
  for (const std::vector<Example>& examples : tuning) {
    const ThresholdSweep sweep(examples);
    const bool own = sweep.hasBothClasses();
    result.byRelation.push_back({own ? sweep.mostAccurateThreshold() : result.commonThreshold, own, {}});
  }

  for (int i = judged_.begin; i < judged_.end; ++i) {
    RelationResult& relation = result.byRelation[facts_[i].relation];
    for (Confusion* confusion : {&relation.confusion, &result.confusion})
      confusion->count({scores[i], truths_[i]}, relation.threshold);
  }
  const ThresholdSweep sweep(examplesIn(judged_, scores, truths_));
  result.rocAuc = sweep.rocAuc();
  result.averagePrecision = sweep.averagePrecision();
  return result;
}

CandidatePrecision::CandidatePrecision(const KnowledgeGraph& graph, Part part, std::vector<Id> candidates) {
  requireFacts(graph, part, "score");
  std::ranges::sort(candidates);
  candidates.erase(std::ranges::unique(candidates).begin(), candidates.end());
  const AnswerIndex& index = graph.index(part);
  const Range queries{index.queriesOf(0, Side::Tail).begin, index.queryCount()};
  const int64_t pairs = int64_t{queries.size()} * countOf(candidates);
  if (pairs > kMaxFacts) {
    fail(ErrorCode::TooLarge, queries.size(), " queries with ", candidates.size(), " candidates make ", pairs,
         " facts to score; the limit is ", kMaxFacts, ". Name fewer candidates.");
  }
  for (int i = queries.begin; i < queries.end; ++i) {
    for (const Id candidate : candidates) {
      const Fact fact = Fact::of(index.query(i), candidate);
      const bool positive = index.contains(fact);
      if (!positive && graph.partOf(fact).value_or(part) < part) continue;
      facts_.push_back(fact);
      truths_.push_back(positive);
      positives_ += positive ? 1 : 0;
    }
  }
  if (positives_ == 0)
    fail(ErrorCode::NothingToRank, "No ", nameOf(part), " fact has one of the candidates as its tail.");
}

ThresholdSweep CandidatePrecision::judge(std::span<const float> scores) const {
  return ThresholdSweep(examplesIn({0, countOf(facts_)}, scores, truths_));
}

}  // namespace triplelab
