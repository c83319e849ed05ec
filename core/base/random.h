#pragma once

#include <cstdint>
#include <numbers>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace triplelab {

// Stored with seeds, in effect: changing a value changes every run that uses it.
enum class Stream : uint8_t {
  Split,
  Entities,
  Relations,
  Shuffle,
  Side,
  Negatives,
  Validation,
  Projection,
  Shared,
  FalseFacts,
  Walks,
  Clusters,
  ToyGraph,
  Probes,
  Generator,
  Weights,
  Dropout,
  Supervision
};

// Counter-based random numbers (SplitMix64). The sequence depends only on the key, never on which thread asks
// or what was drawn before. The distributions are our own, since the standard ones differ between toolchains.
class Random {
 public:
  Random(uint64_t seed, Stream stream, uint64_t step = 0)
      : state_(mix(mix(mix(seed + kGolden) + static_cast<uint64_t>(stream)) + step)) {}

  // An independent sequence for one item of the step.
  Random forItem(uint64_t item) const { return Random(mix(state_ ^ (item + 1) * kGolden)); }

  uint64_t bits() { return mix(state_ += kGolden); }

  // Uniform in [0, bound), scaled from 64 bits so that the bias is below 2^-32.
  uint32_t below(uint32_t bound) {
    const uint64_t drawn = bits();
    return static_cast<uint32_t>(((drawn >> 32) * bound + (((drawn & UINT32_MAX) * bound) >> 32)) >> 32);
  }

  // Uniform in [0, 1).
  float uniform() { return static_cast<float>(static_cast<int32_t>(bits() >> 40)) * 0x1p-24F; }

  // Bell-shaped with mean 0 and deviation 1: the sum of four uniform numbers.
  float bell() {
    const uint64_t drawn = bits();
    const uint64_t pairs = (drawn & 0x0000FFFF0000FFFF) + ((drawn >> 16) & 0x0000FFFF0000FFFF);
    const auto sum = static_cast<int32_t>((pairs & UINT32_MAX) + (pairs >> 32));
    return static_cast<float>(sum - 2 * 0xFFFF) * (std::numbers::sqrt3_v<float> / 0x10000);
  }

  template <class T>
  void shuffle(std::span<T> items) {
    for (size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(static_cast<uint32_t>(i))]);
  }

  // 0 … count − 1, shuffled.
  std::vector<int> permutation(int count) {
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    shuffle(std::span(order));
    return order;
  }

  // Scrambles the bits, one to one.
  static uint64_t mix(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
    return x ^ (x >> 31);
  }

 private:
  static constexpr uint64_t kGolden = 0x9E3779B97F4A7C15;

  explicit Random(uint64_t state) : state_(state) {}

  uint64_t state_;
};

}  // namespace triplelab
