#include "kernels/screen.h"

#include <bit>
#include <cmath>
#include <numbers>

#include "kernels/approximations.h"
#include "kernels/integer_tiles.h"

namespace triplelab {
namespace {

// Rows are scaled to at most this norm, so by Cauchy-Schwarz their products fit in 32 bits.
constexpr double kFullNorm = 32000;
// Euclidean queries share the candidates' scale, and may be longer than any of them.
constexpr double kEuclideanCandidateNorm = kFullNorm / 4;
// How far rounding moves one number, in integer units: a half, and a little for scaling it in floats.
constexpr double kRounding = 0.51;

// Outside this range the comparator's floats may underflow or overflow, which the error bounds leave out.
bool isModerate(double size) { return size > 1e-12 && size < 1e12; }

double squaredNorm(std::span<const float> row) {
  double sum = 0;
  for (const double value : row) sum += value * value;
  return sum;
}

// Rounds (value − centre) × scale into one row of a tile of `rows`. Returns the sum of the results.
int32_t packRow(std::span<const float> row, float centre, float scale, int rows, int16_t* packed) {
  int32_t sum = 0;
  for (size_t k = 0; k < row.size(); ++k) {
    const auto rounded = static_cast<int16_t>(bitsOf((row[k] - centre) * scale + kRounder));
    packed[k / 2 * 2 * rows + k % 2] = rounded;
    sum += rounded;
  }
  return sum;
}

int32_t toBound(double value) {
  return static_cast<int32_t>(std::clamp<double>(value, INT32_MIN, INT32_MAX));
}

[[gnu::noinline]] void judge(const int32_t* scores, Range candidates, int32_t lowest, int32_t highest,
                             Screen::Verdict& verdict) {
  verdict.undecided.clear();
  IntLanes better(0);
  Id id = candidates.begin;
  // Flags for 32 candidates at a time spare the processor a branch that it would often mispredict.
  while (id + kLanes <= candidates.end) {
    const Id first = id;
    const int length = std::min(32, (candidates.end - id) / kLanes * kLanes);
    uint32_t undecided = 0;
    for (int i = 0; i < length; i += kLanes, scores += kLanes) {
      const auto values = IntLanes::load_unaligned(scores);
      const auto above = values > IntLanes(highest);
      better -= xsimd::bitwise_cast(above);
      undecided |= static_cast<uint32_t>((above | (values < IntLanes(lowest))).mask() ^ 0xF) << i;
    }
    for (; undecided != 0; undecided &= undecided - 1)
      verdict.undecided.push_back(first + std::countr_zero(undecided));
    id += length;
  }
  for (; id < candidates.end; ++id) verdict.undecided.push_back(id);
  verdict.better = xsimd::reduce_add(better);
}

}  // namespace

Extent Extent::of(ConstRows rows) {
  Extent extent;
  Lanes lowest(extent.lowest);
  Lanes highest(extent.highest);
  for (int row = 0; row < rows.count; ++row) {
    LaneSum squares;
    forEachLane(rows.width, [&]<class T>(int i) {
      const T value = load<T>(rows[row] + i);
      squares += value * value;
      lowest = xsimd::min(lowest, Lanes(value));
      highest = xsimd::max(highest, Lanes(value));
    });
    const float norm = std::sqrt(squares.total());
    extent.longest =
        std::isnan(norm) ? std::numeric_limits<float>::infinity() : std::max(extent.longest, norm);
  }
  return {xsimd::reduce_min(lowest), xsimd::reduce_max(highest), extent.longest};
}

void Extent::include(const Extent& other) {
  lowest = std::min(lowest, other.lowest);
  highest = std::max(highest, other.highest);
  longest = std::max(longest, other.longest);
}

Screen::Screen(Comparison comparison, int candidates, int width, const Extent& extent)
    : comparison_(comparison), pairs_(divideUp(width, 2)), extent_(extent) {
  const size_t panels = divideUp(candidates, kTileWidth);
  panels_.resize(panels * panelSize());
  starts_.resize(panels * kTileWidth);
  if (!isModerate(extent.longest)) return;
  if (usesMinima()) {
    centre_ = (extent.lowest + extent.highest) / 2;
    const float reach = std::max(extent.highest - centre_, centre_ - extent.lowest);
    if (isModerate(reach)) unitsPerOne_ = kMinimaLimit / reach;
  } else {
    const double norm = comparison == Comparison::Dot ? kFullNorm : kEuclideanCandidateNorm;
    unitsPerOne_ = static_cast<float>(norm / extent.longest);
  }
}

// Distances split into a term of the pair and terms of one row: |q − c| = q + c − 2 min(q, c), and
// (q − c)² = q² + c² − 2 q c. The candidate's term starts the sum, and the query's moves the target.
void Screen::setCandidates(int first, ConstRows rows) {
  if (unitsPerOne_ == 0) return;
  for (int i = 0; i < rows.count; ++i) {
    const size_t id = first + i;
    int16_t* packed = &panels_[id / kTileWidth * panelSize() + id % kTileWidth * 2];
    const int32_t sum = packRow(rows.row(i), centre_, unitsPerOne_, kTileWidth, packed);
    if (usesMinima()) starts_[id] = -sum / 2;
    if (comparison_ == Comparison::Euclidean) {
      starts_[id] = static_cast<int32_t>(-squaredNorm(rows.row(i)) * unitsPerOne_ * unitsPerOne_ / 2);
    }
  }
}

Screen::Estimate Screen::packQuery(std::span<const float> query, double target, int16_t* packed) const {
  const double norm = std::sqrt(squaredNorm(query));
  if (unitsPerOne_ == 0 || !isModerate(norm)) return {};
  const auto width = static_cast<double>(query.size());
  const double floatError = (width + 8) * 0x1p-23;  // Relative, of the comparator's own sum.
  const double units = unitsPerOne_;

  if (usesMinima()) {
    // What lies outside the candidates' range is equally far from all of them.
    thread_local std::vector<float> inside;
    inside.clear();
    double outside = 0;
    for (const float value : query) {
      inside.push_back(std::clamp(value, extent_.lowest, extent_.highest));
      outside += std::abs(static_cast<double>(value) - inside.back());
    }
    const int32_t sum = packRow(inside, centre_, unitsPerOne_, kQueries, packed);
    const auto onScale = [&](double score) { return ((score + outside) * units + sum) / 2; };
    const double slack = kRounding * width - floatError * target * units + 1;
    const double stretch = comparison_ == Comparison::Moduli ? std::numbers::sqrt2 : 1;
    return {onScale(target * stretch) - slack, onScale(target) + slack};
  }

  const double shift = kRounding * std::sqrt(width);  // The norm of a row's rounding errors.
  if (comparison_ == Comparison::Dot) {
    const auto queryUnits = static_cast<float>(kFullNorm / norm);
    packRow(query, 0, queryUnits, kQueries, packed);
    return Estimate::around(target * units * queryUnits,
                            shift * (2 * kFullNorm + shift) + floatError * kFullNorm * kFullNorm);
  }

  const double length = norm * units;
  if (length > kFullNorm) return {};
  packRow(query, 0, unitsPerOne_, kQueries, packed);
  const double squaredDistance = target * units * target * units;
  return Estimate::around(
      (length * length - squaredDistance) / 2,
      shift * (length + kEuclideanCandidateNorm + shift) + floatError * squaredDistance + 1);
}

void Screen::prepare(ConstRows queries, const float* targets, QueryTile& tile) const {
  tile.packed.assign(size_t{2} * pairs_ * kQueries, 0);
  tile.lowest.fill(INT32_MAX);  // Unused rows decide everything.
  tile.highest.fill(INT32_MAX);
  for (int i = 0; i < queries.count; ++i) {
    const Estimate estimate = packQuery(queries.row(i), targets[i], &tile.packed[size_t{2} * i]);
    tile.lowest[i] = toBound(std::floor(estimate.lowest));
    tile.highest[i] = toBound(std::ceil(estimate.highest));
  }
}

void Screen::sift(const QueryTile& tile, Range candidates, std::array<Verdict, kQueries>& verdicts) const {
  const auto sumTile = usesMinima() ? sumMinima : sumProducts;
  const int stride = divideUp(candidates.size(), kTileWidth) * kTileWidth;
  thread_local AlignedVector<int32_t> scratch;
  scratch.resize(std::max(scratch.size(), static_cast<size_t>(stride) * kQueries));
  int32_t* const scores = scratch.data();
  for (Id first = candidates.begin; first < candidates.end; first += kTileWidth) {
    sumTile(tile.packed.data(), &panels_[first / kTileWidth * panelSize()], pairs_, &starts_[first],
            scores + (first - candidates.begin), stride);
  }
  for (int i = 0; i < kQueries; ++i) {
    judge(scores + static_cast<ptrdiff_t>(i) * stride, candidates, tile.lowest[i], tile.highest[i],
          verdicts[i]);
  }
}

}  // namespace triplelab
