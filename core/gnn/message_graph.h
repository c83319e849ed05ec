#pragma once

#include "graph/attributed/attributed_graph.h"

namespace triplelab::gnn {

struct TypedEdge {
  Edge ends;
  int type = 0;
};

// Who sends messages to whom. Loops are left out, since every layer hears a node's own vector anyway.
class MessageGraph {
 public:
  struct Sender {
    Id node;
    int type;
  };

  // How messages go against an edge: not at all, as the same type, or as a type of their own. In the last
  // case type t becomes 2t along the edge and 2t + 1 against it.
  enum class Back : uint8_t { Never, Alike, Apart };

  MessageGraph() = default;
  MessageGraph(int nodes, std::span<const TypedEdge> edges, Back back);

  // By type and then by node, without repeats.
  std::span<const Sender> sendersTo(Id node) const { return senders_[node]; }
  int messageCount() const { return countOf(senders_.items); }
  int edgesIn(Id node) const { return edgesIn_[node]; }
  int edgesOut(Id node) const { return edgesOut_[node]; }

 private:
  Ragged<Sender> senders_;
  std::vector<int> edgesIn_;
  std::vector<int> edgesOut_;
};

}  // namespace triplelab::gnn
