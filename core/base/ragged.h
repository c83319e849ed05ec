#pragma once

#include <span>
#include <vector>

#include "base/rows.h"

namespace triplelab {

// Lists of different lengths in one allocation. Append to `items`, then call endList().
template <class T>
struct Ragged {
  std::vector<T> items;
  std::vector<int> starts{0};

  int size() const { return countOf(starts) - 1; }
  Range range(int list) const { return {starts[list], starts[list + 1]}; }
  std::span<const T> operator[](int list) const { return slice(std::span(items), range(list)); }

  int longest() const {
    int length = 0;
    for (int list = 0; list < size(); ++list) length = std::max(length, range(list).size());
    return length;
  }

  void endList() { starts.push_back(countOf(items)); }

  void clear() {
    items.clear();
    starts.resize(1);
  }
};

}  // namespace triplelab
