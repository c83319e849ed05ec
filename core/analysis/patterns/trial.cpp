#include "analysis/patterns/trial.h"

#include <algorithm>

#include "analysis/patterns/surest_tail.h"
#include "logic/toy_graph.h"
#include "metrics/classification.h"

namespace triplelab {
namespace {

// A pair within kTieWidth of each other wins under one handicap and loses under the other, so it counts half.
double aucOf(std::span<const float> higher, std::span<const float> lower) {
  double sum = 0;
  for (const float handicap : {-kTieWidth, kTieWidth}) {
    std::vector<Example> examples;
    for (const float score : higher) examples.push_back({score + handicap, true});
    for (const float score : lower) examples.push_back({score, false});
    sum += ThresholdSweep(examples).rocAuc().value_or(0.5);
  }
  return sum / 2;
}

double trainingMrr(const Embedding& embedding) {
  Ranker ranker(embedding.graph(), embedding.decoder(), embedding.graph().facts(Part::Train), Part::Test);
  ranker.finish();
  RankAverage average;
  for (const QueryRank& rank : ranker.ranks()) average.add(rank.filtered.rank(Ties::Realistic));
  return average.mean().mrr;
}

std::vector<Fact> factsOf(std::span<const Design::Probe> probes) {
  std::vector<Fact> facts(probes.size());
  std::ranges::transform(probes, facts.begin(), &Design::Probe::fact);
  return facts;
}

}  // namespace

Question Question::about(int rule) const {
  if (graph) return {model, settings, rules, rule, graph};
  const RuleText alone{rules.statements()[rule].text, {}};
  return {model, settings, RuleSet({&alone, 1}, Vocabulary("entity"), Vocabulary("relation")), 0, nullptr};
}

Design Question::designFor(Range statements, uint64_t seed) const {
  return {graph ? graph : toyGraph(rules, settings.flag("tangled"), seed), rules, statements, seed};
}

const Trial::Family* Trial::Outcome::worst() const {
  return families.empty() ? nullptr : &*std::ranges::min_element(families, {}, &Family::auc);
}

Trial::Trial(const Question& question, uint64_t seed)
    : question_(question),
      seed_(seed),
      design_(question.designFor({question.statement, question.statement + 1}, seed)) {}

bool Trial::advance(const Deadline& deadline) {
  while (variant_) {
    std::unique_ptr<Run>& run = runs_[static_cast<size_t>(*variant_)];
    const Options& settings = question_.settings;
    if (!run)
      run = std::make_unique<Run>(
          design_.graphFor(*variant_),
          protocolFor(question_.model, {settings.integer("width"), settings.integer("steps"), seed_}));
    const Variant variant = *variant_;
    bool paused = false;
    const bool sound = staysFinite([&] {
      paused = !run->advance(deadline);
      if (!paused) variant_ = conclude(variant);
    });
    if (paused) return false;
    if (sound) continue;
    outcome_ = {};
    outcome_.diverged = true;
    variant_.reset();
  }
  return true;
}

std::vector<float> Trial::probeScores(const Run& run) const {
  std::vector<float> scores = run.scores(factsOf(design_.probes()));
  for (size_t i = 0; i < scores.size(); ++i) {
    const Design::Probe& probe = design_.probes()[i];
    if (probe.mirrorsPremise()) scores[i] = std::min(scores[i], run.scores(probe.premises).front());
  }
  return scores;
}

void Trial::addFamily(Rival kind, std::vector<Fact> facts, std::vector<float> scores) {
  if (facts.empty()) return;
  const double auc = forbids() ? aucOf(scores, outcome_.probeScores) : aucOf(outcome_.probeScores, scores);
  outcome_.families.push_back({kind, std::move(facts), std::move(scores), auc});
}

// An intersection asks for both premises, so no amount of one should make up for the other.
void Trial::addSurePremises(const Run& run) {
  const Statement& statement = question_.rules.statements()[question_.statement];
  if (statement.pattern != Pattern::Intersection) return;
  const Decoder decoder = run.embedding.decoder();
  const std::vector<Fact>& rivals = design_.rivals(Rival::OnePremise);
  std::vector<float> scores;
  for (const Fact& rival : rivals) {
    const int held =
        run.embedding.graph().partOf({rival.head, statement.relations[0], rival.tail}) == Part::Train ? 0 : 1;
    const std::vector<float> tail = surestTail(decoder, {rival.head, statement.relations[held], rival.tail},
                                               statement.relations[1 - held], run.threshold());
    scores.push_back(scoreWithTail(decoder, rival.query(Side::Tail), tail));
  }
  requireFinite(scores);
  addFamily(Rival::SurePremise, rivals, std::move(scores));
}

void Trial::measure(const Run& run) {
  outcome_.fit = trainingMrr(run.embedding);
  outcome_.probeScores = probeScores(run);
  for (size_t kind = 0; kind < kRivalKinds; ++kind) {
    const std::vector<Fact>& rivals = design_.rivals(static_cast<Rival>(kind));
    addFamily(static_cast<Rival>(kind), rivals, run.scores(rivals));
  }
  addSurePremises(run);
  int right = 0;
  for (size_t i = 0; i < outcome_.probeScores.size(); ++i) {
    const bool accepted = outcome_.probeScores[i] >= run.threshold();
    const bool premisesAccepted =
        std::ranges::min(run.scores(design_.probes()[i].premises)) >= run.threshold();
    if (forbids() ? premisesAccepted && !accepted : accepted) ++right;
  }
  outcome_.decisions = static_cast<double>(right) / countOf(outcome_.probeScores);
}

std::optional<Variant> Trial::conclude(Variant variant) {
  const Run& latest = *run(variant);
  if (variant == Variant::Main) {
    measure(latest);
    if (forbids()) return Variant::Control;
  } else if (forbids()) {
    addFamily(Rival::Twin, factsOf(design_.probes()), probeScores(latest));
  } else {
    // Shuffling makes cycles, which force some models to accept the probes. So both controls must.
    std::vector<float> scores = probeScores(latest);
    const float level = std::min(latest.threshold(), std::ranges::min(outcome_.probeScores));
    const auto accepted =
        static_cast<double>(std::ranges::count_if(scores, [&](float score) { return score >= level; })) /
        countOf(scores);
    outcome_.controls.push_back({variant, std::move(scores), accepted});
    if (accepted < kLeastAccepted) return std::nullopt;
    if (variant == Variant::Control) return Variant::Moved;
    outcome_.verdict = Verdict::Assumed;
    return std::nullopt;
  }
  if (outcome_.fit < kLeastFit) return std::nullopt;
  const Family* worst = outcome_.worst();
  outcome_.verdict = worst && worst->auc >= kLeastAuc ? Verdict::Learned : Verdict::NotLearned;
  return passes(outcome_.verdict) && !forbids() ? std::optional(Variant::Control) : std::nullopt;
}

}  // namespace triplelab
