#include "analysis/patterns/design.h"

#include <algorithm>

#include "graph/graph_builder.h"
#include "logic/toy_graph.h"

namespace triplelab {
namespace {

constexpr int kMostFacts = 20'000;
constexpr int kMostQueries = 50'000;
constexpr int64_t kMostJoinSteps = 20'000'000;
constexpr int kFewestInstances = 4;
constexpr int kMostProbes = 50;
constexpr int kPartners = 5;

Fact flipped(const Fact& fact) { return {fact.tail, fact.relation, fact.head}; }

[[noreturn]] void refuseJoin() {
  fail(ErrorCode::TooLarge, "The rules have too many instances in this graph for an experiment.");
}

// The false facts that lie nearest to a conclusion.
std::vector<std::pair<Rival, Fact>> lookAlikesOf(const Design::Probe& instance) {
  const Fact& fact = instance.fact;
  std::vector<std::pair<Rival, Fact>> near{{Rival::Loop, {fact.head, fact.relation, fact.head}},
                                           {Rival::Loop, {fact.tail, fact.relation, fact.tail}}};
  bool changesDirection = true;
  for (const Fact& premise : instance.premises) {
    const Fact path{premise.head, fact.relation, premise.tail};
    changesDirection &= path != fact;
    if (path != fact && path != flipped(fact)) near.emplace_back(Rival::HalfPath, path);
  }
  // A rule that keeps its premise's direction can be learned without a sense of direction.
  if (changesDirection) near.emplace_back(Rival::Flipped, flipped(fact));
  return near;
}

}  // namespace

std::vector<Fact> Design::FactSet::list() const {
  std::vector<Fact> facts(keys_.size());
  std::ranges::transform(keys_, facts.begin(), Fact::fromKey);
  return facts;
}

Design::Design(std::shared_ptr<const KnowledgeGraph> graph, const RuleSet& rules, Range statements,
               uint64_t seed)
    : rules_(rules),
      evidence_(std::move(graph), Part::Test, rules),
      pacer_(Deadline::never(), kMostJoinSteps),
      random_(seed, Stream::Probes) {
  close();
  for (const Fact& fact : evidence_.graph().facts(Part::Unknown)) {
    if (!evidence_.facts().contains(fact)) unseen_.add(fact);
  }
  for (const Part part : {Part::False, Part::ValidFalse, Part::TestFalse}) {
    for (const Fact& fact : evidence_.graph().facts(part)) denied_.add(fact);
  }
  for (const Statement& statement : slice(rules.statements(), statements)) probe(statement);
}

void Design::close() {
  const KnowledgeGraph& graph = evidence_.graph();
  const int64_t queries = int64_t{graph.entities().size()} * rules_.relations().size();
  if (graph.trueFactCount() > kMostFacts || queries > kMostQueries) {
    fail(ErrorCode::TooLarge, "An experiment takes at most ", kMostFacts, " facts, and ", kMostQueries,
         " entities times relations. This graph has ", graph.trueFactCount(), " and ", queries, ".");
  }
  for (const Part part : kTrueParts) {
    for (const Fact& fact : graph.facts(part)) evidence_.facts().add(fact);
  }
  Closure closure(evidence_, rules_.rules(), {kMostFacts});
  if (!closure.run(pacer_)) refuseJoin();
  derivedFacts_ = closure.derivedCount();
  for (int i = 0; i < derivedFacts_; ++i) {
    if (!evidence_.statesFalse(closure.derived(i))) continue;
    fail(ErrorCode::InvalidData, "The rules derive ", graph.describe(closure.derived(i)),
         ", which the graph states to be false.");
  }
}

template <class Visit>
void Design::forEachSolution(const Condition& condition, int variables, const Visit& visit) {
  Solutions solutions(evidence_.facts(), condition, variables);
  for (Search search; (search = solutions.next(pacer_)) != Search::Done; visit(solutions)) {
    if (search == Search::Paused) refuseJoin();
  }
}

// One for each conclusion, in random order. Of two facts that follow from each other, only one is a
// conclusion.
std::vector<Design::Probe> Design::instancesOf(const Rule& rule) {
  const Clause targets = targetsOf(rule);
  std::vector<Probe> all;
  FactSet concluded;
  forEachSolution(rule.premise, countOf(rule.variables), [&](const Solutions& found) {
    for (const Literal& target : targets) {
      const Fact fact = target.in(found.assignment());
      if (!evidence_.facts().holds(target, found.assignment()) || concluded.has(fact)) continue;
      Probe instance{fact, factsOf(found.clause(), found.assignment()), target.negated};
      if (instance.premises.empty() || std::ranges::find(instance.premises, fact) != instance.premises.end())
        continue;
      if (instance.mirrorsPremise() && concluded.has(flipped(fact))) continue;
      concluded.add(fact);
      all.push_back(std::move(instance));
    }
  });
  random_.shuffle(std::span(all));
  return all;
}

std::vector<Fact> Design::falseTargets(const Clause& premise, const Literal& target, int variables) {
  FactSet found;
  forEachSolution({premise}, variables, [&](const Solutions& one) {
    if (!evidence_.facts().contains(target.in(one.assignment()))) found.add(target.in(one.assignment()));
  });
  return found.list();
}

void Design::probe(const Statement& statement) {
  const Rule& rule = rules_.rules()[statement.rules.begin];
  const std::vector<Probe> instances = instancesOf(rule);
  const int wanted = std::clamp(countOf(instances) / 4, 2, kMostProbes);
  const Range before{countOf(probes_), countOf(shown_)};
  for (const Probe& instance : instances) {
    (countOf(probes_) - before.begin < wanted && holdOut(instance) ? probes_ : shown_).push_back(instance);
  }
  const std::span<const Probe> probes = std::span(probes_).subspan(before.begin);
  const std::span<const Probe> shown = std::span(shown_).subspan(before.end);
  if (countOf(instances) < kFewestInstances || probes.size() < 2) {
    fail(ErrorCode::InvalidData, "An experiment needs at least ", kFewestInstances,
         " instances that bear out ", statement.text, ", of which two can be held out. This graph has ",
         instances.size(), ", of which ", probes.size(), " can.");
  }

  if (!probes.front().isForbidden) addLookAlikes(probes);
  show(shown);
  for (const Clause& premise : rule.premise) {
    for (const Literal& target : targetsOf(rule)) {
      const int variables = countOf(rule.variables);
      if (hasConverse(statement, premise, target))
        compareWith(Rival::Converse, falseTargets({target}, premise[0], variables), wanted);
      for (const Clause& partial : partialPremises(premise, target))
        compareWith(Rival::OnePremise, falseTargets(partial, target, variables), wanted);
    }
  }
}

void Design::addLookAlikes(std::span<const Probe> probes) {
  for (size_t i = 0; i < probes.size(); ++i) {
    const Fact& fact = probes[i].fact;
    for (const auto& [kind, near] : lookAlikesOf(probes[i])) addRival(kind, near);
    for (size_t shift = 1; shift < probes.size() && shift <= kPartners; ++shift)
      addRival(Rival::SwappedPartner,
               {fact.head, fact.relation, probes[(i + shift) % probes.size()].fact.tail});
  }
}

void Design::show(std::span<const Probe> shown) {
  for (size_t i = 0; i < shown.size(); ++i) {
    const Fact& fact = shown[i].fact;
    shuffled_.push_back({fact.head, fact.relation, shown[(i + 1) % shown.size()].fact.tail});
    if (shown[i].isForbidden) {
      denied_.add(fact);
    } else {
      for (const auto& [kind, near] : lookAlikesOf(shown[i])) denied_.add(near);
    }
  }
}

// Any other fact between the same two entities could give the probe away, so it is hidden too.
bool Design::holdOut(const Probe& instance) {
  const Fact& fact = instance.fact;
  std::vector<Fact> hidden;
  for (Id relation = 0; relation < rules_.relations().size(); ++relation) {
    for (const Fact& beside : {Fact{fact.head, relation, fact.tail}, Fact{fact.tail, relation, fact.head}}) {
      if (evidence_.facts().contains(beside) &&
          std::ranges::find(instance.premises, beside) == instance.premises.end())
        hidden.push_back(beside);
    }
  }
  if (std::ranges::any_of(hidden, [&](const Fact& one) { return needed_.has(one); }) ||
      std::ranges::any_of(instance.premises, [&](const Fact& one) { return unseen_.has(one); }))
    return false;
  for (const Fact& one : hidden) unseen_.add(one);
  for (const Fact& premise : instance.premises) {
    if (needed_.add(premise) && instance.isForbidden)
      rivals_[static_cast<size_t>(Rival::Premise)].push_back(premise);
  }
  maskAround(fact);
  return true;
}

// Some of the facts become rivals, as unseen as the probes. Training learns that the rest are false.
void Design::compareWith(Rival kind, std::vector<Fact> facts, int count) {
  random_.shuffle(std::span(facts));
  for (int i = 0; i < countOf(facts); ++i) {
    if (i < count && 2 * i < countOf(facts)) {
      addRival(kind, facts[i]);
      maskAround(facts[i]);
    } else if (i < kMostFacts) {
      denied_.add(facts[i]);
    }
  }
}

void Design::addRival(Rival kind, const Fact& fact) {
  std::vector<Fact>& family = rivals_[static_cast<size_t>(kind)];
  if (evidence_.facts().contains(fact) || std::ranges::find(family, fact) != family.end()) return;
  family.push_back(fact);
  unseen_.add(fact);
}

void Design::maskAround(const Fact& fact) {
  for (Id entity = 0; entity < evidence_.facts().entityCount(); ++entity) {
    for (const Side side : {Side::Head, Side::Tail}) {
      const Fact other = Fact::of(fact.query(side), entity);
      if (!evidence_.facts().contains(other)) unseen_.add(other);
    }
  }
}

void Design::addTrainingFacts(Variant variant, GraphBuilder& builder) const {
  FactSet seen;
  FactSet withdrawn;
  for (size_t i = 0; i < shown_.size() && variant != Variant::Main; ++i) {
    const Fact& fact = shown_[i].fact;
    if (shown_[i].isForbidden) {
      seen.add(fact);
      continue;
    }
    if (!needed_.has(fact)) withdrawn.add(fact);
    if (variant == Variant::Control) seen.add(shuffled_[i]);
    if (variant == Variant::Moved)
      builder.add(concat("moved head ", i + 1), rules_.relations()[fact.relation],
                  concat("moved tail ", i + 1), Part::Train);
  }
  for (int i = 0; i < evidence_.facts().size(); ++i) {
    if (!withdrawn.has(evidence_.facts()[i])) seen.add(evidence_.facts()[i]);
  }
  for (const Fact& fact : seen.list()) {
    if (!unseen_.has(fact)) builder.add(fact, Part::Train);
  }
  FactSet denied = denied_;
  for (const Fact& fact : withdrawn.list()) denied.add(fact);
  for (const Fact& fact : denied.list()) {
    if (!seen.has(fact) && !unseen_.has(fact)) builder.add(fact, Part::False);
  }
}

std::shared_ptr<const KnowledgeGraph> Design::graphFor(Variant variant) const {
  GraphBuilder builder;
  builder.declare(evidence_.graph().entities().labels(), rules_.relations().labels());
  addTrainingFacts(variant, builder);
  for (const Fact& fact : unseen_.list()) builder.add(fact, Part::Unknown);
  for (const Probe& probe : probes_)
    builder.add(probe.fact, probe.isForbidden && variant == Variant::Main ? Part::TestFalse : Part::Test);
  for (const std::vector<Fact>& family : std::span(rivals_).first(static_cast<size_t>(Rival::Premise))) {
    for (const Fact& fact : family) builder.add(fact, Part::TestFalse);
  }
  builder.finish();
  return builder.graph();
}

}  // namespace triplelab
