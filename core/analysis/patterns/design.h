#pragma once

#include <ankerl/unordered_dense.h>

#include <array>
#include <memory>
#include <vector>

#include "base/random.h"
#include "logic/closure.h"

namespace triplelab {

// What probes are compared with. Those before Premise are false facts that a shortcut would accept.
enum class Rival : uint8_t {
  SwappedPartner,
  Loop,
  Flipped,
  HalfPath,
  Converse,
  OnePremise,
  SurePremise,
  Premise,
  Twin
};

constexpr size_t kRivalKinds = 9;

// In the first control, the conclusions that training sees have swapped partners, and the forbidden facts
// are true. In the second, those conclusions are moved to entities of their own.
enum class Variant : uint8_t { Main, Control, Moved };

// Turns a graph and some rules into an experiment: which conclusions are held out, what they are compared
// with, and what training may see. docs/patterns.md gives the reasons.
class Design {
 public:
  struct Probe {
    Fact fact;
    std::vector<Fact> premises;
    bool isForbidden;
    // It is its premise turned round, so the two stand or fall together.
    bool mirrorsPremise() const {
      return !isForbidden && premises.size() == 1 && premises[0] == Fact{fact.tail, fact.relation, fact.head};
    }
  };

  // The graph is first closed under all the rules. Fails if it is too large or has too few instances.
  Design(std::shared_ptr<const KnowledgeGraph> graph, const RuleSet& rules, Range statements, uint64_t seed);

  const std::vector<Probe>& probes() const { return probes_; }
  const std::vector<Fact>& rivals(Rival kind) const { return rivals_[static_cast<size_t>(kind)]; }
  int demonstrations() const { return countOf(shown_); }
  int derivedFacts() const { return derivedFacts_; }

  std::shared_ptr<const KnowledgeGraph> graphFor(Variant variant) const;

 private:
  // Facts in the order they came.
  class FactSet {
   public:
    bool add(const Fact& fact) { return keys_.insert(fact.key()).second; }
    bool has(const Fact& fact) const { return keys_.contains(fact.key()); }
    std::vector<Fact> list() const;

   private:
    ankerl::unordered_dense::set<uint64_t> keys_;
  };

  void close();
  std::vector<Fact> falseTargets(const Clause& premise, const Literal& target, int variables);
  std::vector<Probe> instancesOf(const Rule& rule);
  void probe(const Statement& statement);
  bool holdOut(const Probe& instance);
  void addLookAlikes(std::span<const Probe> probes);
  void show(std::span<const Probe> shown);
  void addTrainingFacts(Variant variant, GraphBuilder& builder) const;
  void compareWith(Rival kind, std::vector<Fact> facts, int count);
  void addRival(Rival kind, const Fact& fact);
  void maskAround(const Fact& fact);
  template <class Visit>
  void forEachSolution(const Condition& condition, int variables, const Visit& visit);

  const RuleSet& rules_;
  Evidence evidence_;
  Pacer pacer_;
  Random random_;
  int derivedFacts_ = 0;

  std::vector<Probe> probes_;
  std::vector<Probe> shown_;
  std::vector<Fact> shuffled_;
  std::array<std::vector<Fact>, kRivalKinds> rivals_;
  FactSet needed_;  // The probes' premises.
  FactSet unseen_;  // Neither true nor false in training.
  FactSet denied_;
};

}  // namespace triplelab
