#pragma once

#include <array>
#include <vector>

#include "graph/graph_builder.h"
#include "graph/overlaps.h"

namespace triplelab {

std::span<const OptionSpec> removalOptions();
inline std::span<const OptionSpec> auditOptions() { return removalOptions().first(1); }

// Two relations that say the same: nearly all the pairs of each are pairs of the other, among all true facts.
// A symmetric relation is its own inverse.
struct Redundancy {
  Id relation;
  Id other;
  bool isInverse;
  int sharedPairs;
  double share;  // The lower of the two relations'.
};

// How training gives a held-out fact r(h, t) away. A fact counts under the first kind that applies.
enum class Leak : uint8_t {
  Repeated,   // An earlier part has r(h, t) itself.
  Reversed,   // Training has r(t, h).
  Inverse,    // Training has s(t, h), for an inverse s of r.
  Duplicate,  // Training has s(h, t), for a duplicate s of r.
};

struct PartLeakage {
  struct Example {
    Leak kind;
    Fact fact;
    Fact giveaway;
  };

  std::array<int, 4> byKind{};
  int leaked = 0;
  int linked = 0;  // Any training fact joins the two entities.
  int unseen = 0;
  std::vector<Example> examples;  // The first few of each kind.
};

struct LeakageAudit {
  LeakageAudit(const KnowledgeGraph& graph, const Options& options);

  std::vector<Redundancy> redundancies;  // Each pair once.
  PartLeakage valid;
  PartLeakage test;
};

// Fills a builder as Toutanova and Chen (2015) made FB15k-237: one relation stays of those that say the same,
// and then no held-out fact stays whose entities a training fact joins.
void addWithoutInverses(const KnowledgeGraph& graph, const Options& options, GraphBuilder& builder);

}  // namespace triplelab
