#include "embedding/nodes/similarity.h"

#include "kernels/lanes.h"

namespace triplelab {

void Similarity::fillRowOf(Id node, std::span<float> row) const {
  fillRow(row.data(), countOf(row), 0);
  if (neighbours_[node].empty()) return;
  if (kind_ == Kind::Walks) {
    countVisits(node, row);
  } else if (kind_ == Kind::Overlap) {
    countOverlaps(node, row);
  } else {
    for (const Id neighbour : neighbours_[node]) row[neighbour] = 1;
  }
  row[node] = 0;
}

void Similarity::countOverlaps(Id node, std::span<float> row) const {
  for (const Id shared : neighbours_[node]) {
    for (const Id other : neighbours_[shared]) ++row[other];
  }
  const int degree = neighbours_.range(node).size();
  for (Id other = 0; other < countOf(row); ++other) {
    if (row[other] > 0)
      row[other] /= static_cast<float>(degree + neighbours_.range(other).size()) - row[other];
  }
}

void Similarity::countVisits(Id node, std::span<float> row) const {
  Random random = walks_.random.forItem(node);
  for (int walk = 0; walk < walks_.count; ++walk) {
    Id at = node;
    for (int step = 0; step < walks_.length; ++step) {
      const std::span<const Id> choices = neighbours_[at];
      at = choices[random.below(choices.size())];
      ++row[at];
    }
  }
  scaleRow(row.data(), countOf(row), 1 / (static_cast<float>(walks_.count * walks_.length) - row[node]));
}

}  // namespace triplelab
