#pragma once

#include <span>
#include <vector>

#include "base/random.h"
#include "base/sorted.h"
#include "graph/knowledge_graph.h"

namespace triplelab {

// The entities that may replace an answer: a pool, less some positions in it. Indexing it directly gives
// exact filtering at a fixed cost, where drawing until one is allowed might never end.
class CorruptionSet {
 public:
  // An empty pool stands for all entities.
  CorruptionSet(std::span<const Id> pool, int poolSize, std::span<const int> excluded)
      : pool_(pool), excluded_(excluded), size_(poolSize - countOf(excluded)) {}

  int size() const { return size_; }
  std::span<const int> excluded() const { return excluded_; }

  Id operator[](int i) const {
    const int position = i + countLeading(countOf(excluded_), [&](int j) { return excluded_[j] - j <= i; });
    return pool_.empty() ? position : pool_[position];
  }

  // Uniformly, with replacement. The set must not be empty.
  void draw(Random random, std::span<Id> drawn) const {
    const CorruptionSet set = *this;  // A copy that the writes cannot alias stays in registers.
    for (Id& entity : drawn) entity = set[static_cast<int>(random.below(set.size_))];
  }

 private:
  std::span<const Id> pool_;
  std::span<const int> excluded_;
  int size_;
};

// Knows which corruptions of a training fact are allowed. It never looks at valid or test facts.
class NegativeSampler {
 public:
  struct Rules {
    // Only entities that stand in this place of this relation in training, unless that leaves none.
    bool typeConstrained = false;
    // Leave out all training facts. The fact itself and facts marked unknown are always left out.
    bool filtered = false;
  };

  NegativeSampler(const KnowledgeGraph& graph, Rules rules);

  // For a training fact. The result may point into `scratch`.
  CorruptionSet corruptions(const Query& query, Id answer, std::vector<int>& scratch) const;

  // Fails unless the fact is a training fact that some negative exists for.
  std::vector<Fact> listCorruptions(const Fact& fact, Side side) const;

  // Bernoulli sampling replaces the head with chance tph / (tph + hpt), from the mean tails per head and
  // heads per tail. So it favours the side where a replacement is less likely to be true.
  float headChance(Id relation) const;

 private:
  std::span<const Id> pool(const Query& query) const {
    return pools_[2 * query.relation + (query.side == Side::Tail)];
  }
  CorruptionSet within(std::span<const Id> pool, const Query& query, Id answer,
                       std::vector<int>& scratch) const;

  const KnowledgeGraph& graph_;
  Rules rules_;
  Ragged<Id> pools_;
  std::vector<int> poolPositions_;  // Of each answer in the training index.
};

}  // namespace triplelab
