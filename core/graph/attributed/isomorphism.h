#pragma once

#include "graph/attributed/attributed_graph.h"

namespace triplelab {

// One graph of a set, with its nodes numbered from 0, given the whole set's neighbours. Fails if it is too
// large to test.
Ragged<Id> plainGraphOf(const AttributedGraph& graphs, const Ragged<Id>& neighbours, int graph);

// Whether some renaming of the nodes turns one plain graph into the other. The test is exact, and fails with
// "too-large" on the rare graphs that would take it too long.
bool areIsomorphic(const Ragged<Id>& first, const Ragged<Id>& second);

// A set in which graphs 2i and 2i + 1 are a pair, and both have the label "isomorphic". Each given graph is
// paired with a shuffled copy, and then with a rewired one that has the same degrees. Only the shape is kept.
AttributedGraph isomorphismPairs(const AttributedGraph& graphs, uint64_t seed);

}  // namespace triplelab
