#pragma once

#include <ankerl/unordered_dense.h>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/job.h"
#include "base/options.h"
#include "graph/links.h"
#include "logic/patterns.h"

namespace triplelab {

// The counts are those that checking the rule gives; for inversion, those of its weaker direction.
struct MinedRule {
  Pattern pattern;
  std::array<Id, 3> relations;
  int64_t instances;
  int64_t support;

  double confidence() const { return static_cast<double>(support) / static_cast<double>(instances); }
};

// Finds the instances of the seven patterns, in one pass over the entities.
class Miner : public Job {
 public:
  Miner(const KnowledgeGraph& graph, const Options& options);

  bool advance(const Deadline& deadline) override;
  double progress() const { return static_cast<double>(entity_) / links_.entityCount(); }

  // By pattern, and then with the most support first.
  const std::vector<MinedRule>& rules() const { return rules_; }
  // Also those that were not listed.
  int foundOf(Pattern pattern) const { return found_[static_cast<size_t>(pattern)]; }

 private:
  // Counts by up to three relations.
  class Tally {
   public:
    using Relations = std::array<Id, 3>;

    void add(const Relations& relations, int64_t count = 1);
    int64_t operator[](const Relations& relations) const;
    std::vector<std::pair<Relations, int64_t>> entries() const;

   private:
    ankerl::unordered_dense::map<uint64_t, int64_t> counts_;
  };

  struct Role {
    Id relation;
    int facts;
  };

  void countPaths(Id middle);
  void countPair(Id head, std::span<const Link> shared);
  void countParallels(std::span<const Id> relations);
  void countTriangles(Id head, Id middle, std::span<const Id> firsts);
  void collect();
  void consider(Pattern pattern, const std::array<Id, 3>& relations, int64_t instances, int64_t support);
  void spend(int64_t work);

  Links links_;
  // For each entity, the facts that leave it, and its relations as a head and as a tail.
  Ragged<Link> outgoing_;
  std::array<Ragged<Role>, 2> roles_;
  int minSupport_;
  double minConfidence_;
  int top_;

  Id entity_ = 0;
  size_t link_ = 0;
  int64_t work_ = 0;
  std::vector<int64_t> facts_;
  Tally parallel_;   // r1(x, y) and r2(x, y)
  Tally reversed_;   // r1(x, y) and r2(y, x)
  Tally threefold_;  // r1(x, y), r2(x, y) and r3(x, y)
  Tally possible_;   // r1(x, y), where x is a head and y a tail of r2
  Tally paths_;      // r1(x, y) and r2(y, z)
  Tally triangles_;  // and r3(x, z)

  std::vector<MinedRule> rules_;
  std::array<int, kPatterns.size()> found_{};
};

}  // namespace triplelab
