#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "kernels/comparator.h"
#include "kernels/tile.h"

namespace triplelab {

// What a screen must know about the candidates to choose its scale.
struct Extent {
  float lowest = std::numeric_limits<float>::infinity();
  float highest = -std::numeric_limits<float>::infinity();
  float longest = 0;  // The largest norm of a row. Infinite if any number is not finite.

  static Extent of(ConstRows rows);
  void include(const Extent& other);
};

// Ranking needs to know only which candidates beat a target score. A screen decides nearly all of them from
// 16-bit copies of the vectors, with a proven bound on the rounding error, and leaves the few within that
// bound to the comparator. So the ranks are exactly those that the comparator alone would give.
class Screen {
 public:
  static constexpr int kQueries = kTileHeight;

  // Up to kQueries queries. A candidate whose integer score is outside [lowest, highest] is decided.
  struct QueryTile {
    AlignedVector<int16_t> packed;
    std::array<int32_t, kQueries> lowest{};
    std::array<int32_t, kQueries> highest{};
  };

  struct Verdict {
    int better = 0;
    std::vector<Id> undecided;
  };

  static bool serves(Comparison comparison) { return comparison <= Comparison::Moduli; }

  Screen(Comparison comparison, int candidates, int width, const Extent& extent);

  // Threads may set different candidates at the same time.
  void setCandidates(int first, ConstRows rows);
  void prepare(ConstRows queries, const float* targets, QueryTile& tile) const;
  // `candidates` starts at a multiple of kTileWidth.
  void sift(const QueryTile& tile, Range candidates, std::array<Verdict, kQueries>& verdicts) const;

 private:
  // Where the target may fall on the integer scale.
  struct Estimate {
    double lowest = -std::numeric_limits<double>::infinity();
    double highest = std::numeric_limits<double>::infinity();

    static Estimate around(double target, double slack) { return {target - slack, target + slack}; }
  };

  Estimate packQuery(std::span<const float> query, double target, int16_t* packed) const;
  // Summed moduli are screened by the L1 distance of their parts, which is from 1 to √2 times as long.
  bool usesMinima() const {
    return comparison_ == Comparison::Manhattan || comparison_ == Comparison::Moduli;
  }
  size_t panelSize() const { return size_t{2} * pairs_ * kTileWidth; }

  Comparison comparison_;
  int pairs_;
  Extent extent_;
  float centre_ = 0;
  float unitsPerOne_ = 0;  // Zero when the candidates are too small or too large to screen.
  AlignedVector<int16_t> panels_;
  AlignedVector<int32_t> starts_;
};

}  // namespace triplelab
