#include "analysis/patterns/regions.h"

#include <array>
#include <cmath>

namespace triplelab {
namespace {

constexpr int kLattice = 16;

// From −1 to 1, in the middle of each cell.
double latticePoint(int i) { return (2.0 * i + 1) / kLattice - 1; }

// |h − centre₀ − slope₁ t| ≤ half₀ and |t − centre₁ − slope₀ h| ≤ half₁. A box has no slopes.
struct Region {
  Region(std::span<const float> row, int coordinates, int i) {
    const auto field = [&](int number) { return row[number * coordinates + i]; };
    const int fields = countOf(row) / coordinates;
    centre = {field(0), field(1)};
    if (fields == 6) slope = {field(2), field(3)};
    half = {std::abs(field(fields - 2)), std::abs(field(fields - 1))};
  }

  bool holds(double h, double t) const {
    return std::abs(h - centre[0] - slope[1] * t) <= half[0] &&
           std::abs(t - centre[1] - slope[0] * h) <= half[1];
  }

  // Where the bands are parallel the region has no end, and this takes a piece of it.
  std::array<double, 2> point(double u, double v) const {
    constexpr double kParallel = 1e-3;
    const double crossing = 1 - slope[0] * slope[1];
    const double offset = centre[1] + v * half[1];
    const double h =
        std::abs(crossing) < kParallel ? u : (centre[0] + u * half[0] + slope[1] * offset) / crossing;
    return {h, offset + slope[0] * h};
  }

  std::array<double, 2> centre{};
  std::array<double, 2> slope{};
  std::array<double, 2> half{};
};

float shareIn(Pattern pattern, std::span<const Region> regions) {
  const Region& conclusion = regions.back();
  int premises = 0;
  int conclusions = 0;
  const auto count = [&](double h, double t) {
    ++premises;
    conclusions += conclusion.holds(h, t) ? 1 : 0;
  };
  for (int cell = 0; cell < kLattice * kLattice; ++cell) {
    const auto [x, y] = regions[0].point(latticePoint(cell % kLattice), latticePoint(cell / kLattice));
    if (!regions[0].holds(x, y)) continue;
    if (pattern == Pattern::AntiSymmetry) {
      count(y, x);
    } else if (pattern != Pattern::Composition &&
               (pattern != Pattern::Intersection || regions[1].holds(x, y))) {
      count(x, y);
    }
    for (int i = 0; i < kLattice && pattern == Pattern::Composition; ++i) {
      const double z = regions[1].centre[1] + regions[1].slope[0] * y + latticePoint(i) * regions[1].half[1];
      if (regions[1].holds(y, z)) count(x, z);
    }
  }
  return premises == 0 ? 1 : static_cast<float>(conclusions) / static_cast<float>(premises);
}

}  // namespace

std::vector<float> regionShares(Pattern pattern, std::span<const std::vector<float>> rows, int coordinates) {
  std::vector<float> shares(coordinates);
  for (int i = 0; i < coordinates; ++i) {
    std::vector<Region> regions;
    for (const std::vector<float>& row : rows) regions.emplace_back(row, coordinates, i);
    shares[i] = shareIn(pattern, regions);
  }
  return shares;
}

}  // namespace triplelab
