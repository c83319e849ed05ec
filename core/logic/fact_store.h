#pragma once

#include <ankerl/unordered_dense.h>

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "base/job.h"
#include "graph/knowledge_graph.h"
#include "logic/rules.h"

namespace triplelab {

// Facts numbered in the order they came, with the indexes that joins need. It can grow during a join: each
// list runs from its newest fact to its oldest.
class FactStore {
 public:
  static constexpr int kNone = -1;

  FactStore(int entities, int relations) : entities_(entities), relations_(relations) {}

  // Returns false if the fact was there.
  bool add(const Fact& fact);

  int entityCount() const { return entities_; }
  int size() const { return countOf(entries_); }
  int sizeOf(Id relation) const { return relations_[relation].count; }
  Fact operator[](int i) const { return entries_[i].fact; }
  int find(const Fact& fact) const { return lookUp(numbers_, fact.key()); }
  bool contains(const Fact& fact) const { return find(fact) != kNone; }

  int firstOf(Id relation) const { return relations_[relation].newest; }
  int nextInRelation(int i) const { return entries_[i].nextInRelation; }
  int firstOf(const Query& query) const { return lookUp(newestAnswer_, query.key()); }
  int nextAnswer(int i, Side side) const { return entries_[i].nextAnswer[static_cast<size_t>(side)]; }

  // An absent fact counts as false.
  bool holds(const Literal& literal, const Assignment& assignment) const;
  bool holds(const Clause& clause, const Assignment& assignment) const;

 private:
  using Map = ankerl::unordered_dense::map<uint64_t, int>;

  struct Entry {
    Fact fact;
    int nextInRelation;
    std::array<int, 2> nextAnswer;
  };

  struct Relation {
    int newest = kNone;
    int count = 0;
  };

  static int lookUp(const Map& map, uint64_t key) {
    const auto found = map.find(key);
    return found == map.end() ? kNone : found->second;
  }

  int entities_;
  std::vector<Relation> relations_;
  std::vector<Entry> entries_;
  Map numbers_;
  Map newestAnswer_;
};

// What a graph says about the relations that some conditions mention.
class Evidence {
 public:
  // The true facts are those of the parts from Train up to `last`.
  Evidence(std::shared_ptr<const KnowledgeGraph> graph, Part last, int relations);
  Evidence(std::shared_ptr<const KnowledgeGraph> graph, Part last, const RuleSet& rules);
  // Of no graph, for facts that the caller adds.
  Evidence(int entities, int relations);

  void want(const Condition& condition);
  // Returns true once the wanted facts are in the store.
  bool load(Pacer& pacer);

  const KnowledgeGraph& graph() const { return *graph_; }
  FactStore& facts() { return facts_; }
  const FactStore& facts() const { return facts_; }
  bool statesFalse(const Fact& fact) const;

 private:
  std::shared_ptr<const KnowledgeGraph> graph_;
  Part last_;
  FactStore facts_;
  std::vector<uint8_t> wanted_;
  size_t part_ = 0;
  size_t loaded_ = 0;
};

}  // namespace triplelab
