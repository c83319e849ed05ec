#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace triplelab {

// Stable sort by an unsigned key. It has no unpredictable branches, which makes it several times as fast as
// std::sort both on a batch and on a whole graph. Bits on which all keys agree cost nothing.
template <class T, class KeyOf>
void radixSort(std::vector<T>& items, std::vector<T>& scratch, KeyOf keyOf) {
  if (items.empty()) return;
  uint64_t varying = 0;
  for (const T& item : items) varying |= keyOf(item) ^ keyOf(items.front());
  scratch.resize(items.size());
  while (varying != 0) {
    const int shift = std::countr_zero(varying);
    varying &= ~(uint64_t{0xFF} << shift);
    const auto digitOf = [&](const T& item) { return static_cast<uint8_t>(keyOf(item) >> shift); };
    std::array<uint32_t, 256> next{};
    for (const T& item : items) ++next[digitOf(item)];
    uint32_t total = 0;
    for (uint32_t& slot : next) total += std::exchange(slot, total);
    for (const T& item : items) scratch[next[digitOf(item)]++] = item;
    items.swap(scratch);
  }
}

}  // namespace triplelab
