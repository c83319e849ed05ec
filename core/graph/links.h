#pragma once

#include <span>
#include <vector>

#include "base/ragged.h"
#include "graph/knowledge_graph.h"

namespace triplelab {

// A fact as one of its entities sees it: the entity at the other end, and which side that one is on.
struct Link {
  Id other;
  Id relation;
  Side side;

  // Numbers each relation's two directions.
  int arrow() const { return 2 * relation + static_cast<int>(side); }
  static int reversed(int arrow) { return arrow ^ 1; }
};

// Each entity's links, ordered by the other entity. A loop is two links.
class Links {
 public:
  // Of the different facts in the parts from Train up to `last`.
  Links(const KnowledgeGraph& graph, Part last);

  int entityCount() const { return lists_.size(); }
  std::span<const Link> of(Id entity) const { return lists_[entity]; }
  std::span<const Link> between(Id entity, Id other) const;

  // Calls visit(links) for the links to each of the entity's neighbours.
  template <class Visit>
  void forEachNeighbour(Id entity, const Visit& visit) const {
    for (std::span<const Link> rest = of(entity); !rest.empty();) {
      size_t count = 1;
      while (count < rest.size() && rest[count].other == rest[0].other) ++count;
      visit(rest.first(count));
      rest = rest.subspan(count);
    }
  }

 private:
  Ragged<Link> lists_;
};

// The training facts as a plain graph: each entity's neighbours in ascending order, without relations,
// directions or loops.
Ragged<Id> adjacencyOf(const KnowledgeGraph& graph);

}  // namespace triplelab
