#include "analysis/expressiveness/fit.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "graph/graph_builder.h"
#include "metrics/classification.h"

namespace triplelab {
namespace {

constexpr int kMostGridEntities = 32;
constexpr int kMostGridRelations = 8;
// Rounding must not part scores that the model's formula ties.
constexpr float kLeastGap = 1e-3F;

// With nothing held out.
std::shared_ptr<const KnowledgeGraph> markedFacts(const KnowledgeGraph& graph) {
  requireGrid(graph);
  GraphBuilder builder;
  builder.declare(graph.entities().labels(), graph.relations().labels());
  for (const Fact& fact : everyFact(graph.entities().size(), graph.relations().size())) {
    if (const std::optional<bool> mark = markOf(graph, fact))
      builder.add(fact, *mark ? Part::Train : Part::False);
  }
  builder.finish();
  return builder.graph();
}

}  // namespace

std::span<const OptionSpec> fitOptions() {
  static constexpr std::array kSpecs{
      OptionSpec::integer("width", 1, 256, 16, "Real numbers in an entity's vector."),
      OptionSpec::integer("steps", 1, 100'000, 400, "Training steps in a try."),
      OptionSpec::integer("tries", 1, 100, 3, "The most starts."),
      OptionSpec::integer("seed", 0, 4e9, 1, "Seed of the first try; the others count up from it."),
  };
  return kSpecs;
}

std::optional<bool> markOf(const KnowledgeGraph& graph, const Fact& fact) {
  const std::optional<Part> part = graph.partOf(fact);
  if (!part || part == Part::Unknown) return std::nullopt;
  return isTrue(*part);
}

void requireGrid(const KnowledgeGraph& graph) {
  if (graph.entities().size() > kMostGridEntities || graph.relations().size() > kMostGridRelations) {
    fail(ErrorCode::TooLarge, "A grid has at most ", kMostGridEntities, " entities and ", kMostGridRelations,
         " relations. This graph has ", graph.entities().size(), " and ", graph.relations().size(), ".");
  }
  const std::vector<Fact> facts = everyFact(graph.entities().size(), graph.relations().size());
  if (std::ranges::any_of(facts, [&](const Fact& fact) { return markOf(graph, fact) == false; })) return;
  fail(ErrorCode::NoNegative, "There is nothing to separate: mark at least one fact as false.");
}

Separation::Separation(const KnowledgeGraph& graph, std::vector<float> all) : scores(std::move(all)) {
  const std::vector<Fact> facts = everyFact(graph.entities().size(), graph.relations().size());
  std::vector<Example> handicapped;
  float lowestTrue = INFINITY;
  float highestFalse = -INFINITY;
  for (size_t i = 0; i < facts.size(); ++i) {
    const std::optional<bool> mark = markOf(graph, facts[i]);
    if (!mark) continue;
    (*mark ? lowestTrue : highestFalse) =
        *mark ? std::min(lowestTrue, scores[i]) : std::max(highestFalse, scores[i]);
    const float slack = kLeastGap * std::max(1.0F, std::abs(scores[i]));
    handicapped.push_back({scores[i] + (*mark ? -slack : slack), *mark});
  }
  gap = lowestTrue - highestFalse;
  threshold = ThresholdSweep(handicapped).mostAccurateThreshold();
  const Example* example = handicapped.data();
  for (const Fact& fact : facts) {
    if (!markOf(graph, fact)) continue;
    if ((example->score >= threshold) != example->positive) wrong.push_back(fact);
    ++example;
  }
}

Fit::Fit(const KnowledgeGraph& graph, Options model, Options settings)
    : graph_(markedFacts(graph)), model_(std::move(model)), settings_(std::move(settings)) {}

bool Fit::advance(const Deadline& deadline) {
  while (tries_ < settings_.integer("tries") && !(best_ && best_->wrong.empty())) {
    if (!run_) {
      const auto seed = static_cast<uint64_t>(settings_.number("seed")) + tries_;
      run_ = std::make_unique<Run>(
          graph_, protocolFor(model_, {settings_.integer("width"), settings_.integer("steps"), seed, true}));
    }
    bool paused = false;
    staysFinite([&] {
      paused = !run_->advance(deadline);
      if (paused) return;
      Separation found(*graph_,
                       run_->scores(everyFact(graph_->entities().size(), graph_->relations().size())));
      if (!best_ || found.wrong.size() < best_->wrong.size()) best_ = std::move(found);
    });
    if (paused) return false;
    ++tries_;
    run_.reset();
  }
  return true;
}

const Separation& Fit::best() const {
  if (!best_) fail(ErrorCode::Diverged, "Training diverged in every try.");
  return *best_;
}

}  // namespace triplelab
