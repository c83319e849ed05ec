#include "gnn/message_graph.h"

#include <functional>

#include "base/radix_sort.h"

namespace triplelab::gnn {

MessageGraph::MessageGraph(int nodes, std::span<const TypedEdge> edges, Back back)
    : edgesIn_(nodes), edgesOut_(nodes) {
  constexpr int kTypeBits = kIdBits + 1;
  std::vector<uint64_t> keys;
  const auto send = [&](Id from, Id to, int type) {
    keys.push_back((static_cast<uint64_t>(to) << kTypeBits | type) << kIdBits | from);
  };
  for (const auto& [ends, type] : edges) {
    if (ends.isLoop()) continue;
    ++edgesOut_[ends.source];
    ++edgesIn_[ends.target];
    send(ends.source, ends.target, back == Back::Apart ? 2 * type : type);
    if (back != Back::Never) send(ends.target, ends.source, back == Back::Apart ? 2 * type + 1 : type);
  }
  std::vector<uint64_t> scratch;
  radixSort(keys, scratch, std::identity());
  for (size_t i = 0; i < keys.size(); ++i) {
    while (senders_.size() < static_cast<Id>(keys[i] >> (kTypeBits + kIdBits))) senders_.endList();
    if (i > 0 && keys[i] == keys[i - 1]) continue;
    senders_.items.push_back(
        {static_cast<Id>(keys[i] & kIdMask), static_cast<int>(keys[i] >> kIdBits & ((1 << kTypeBits) - 1))});
  }
  while (senders_.size() < nodes) senders_.endList();
}

}  // namespace triplelab::gnn
