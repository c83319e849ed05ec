#pragma once

#include <array>
#include <cmath>

#include "kernels/comparator.h"
#include "kernels/lanes.h"

// A comparison sums one term for each coordinate. A row holds some numbers a coordinate, part after part.
// Each is written once, for T = Lanes and T = float; comparator.cpp has the loops.
namespace triplelab::terms {

template <size_t QueryParts, size_t CandidateParts>
struct Shape {
  static constexpr int kQueryParts = QueryParts;
  static constexpr int kCandidateParts = CandidateParts;
  static constexpr bool kSlopesNeedTerm = false;

  template <class T>
  struct Slopes {
    std::array<T, QueryParts> byQuery;
    std::array<T, CandidateParts> byCandidate;
  };
};

struct NegatedSum {
  static float finish(float sum) { return -sum; }
};

// The terms are squares, and their slopes are given without the factor 2 that the root cancels.
struct NegatedRoot {
  static float finish(float sum) { return -std::sqrt(sum); }
  static float weigh(float score, float slope) { return score < 0 ? slope / -score : 0; }
};

// size × the sign of (a − b), which is zero where they meet.
template <class T>
T signedBy(T a, T b, T size) {
  return xsimd::select(a > b, size, T(0.0F)) - xsimd::select(a < b, size, T(0.0F));
}

struct Dot : Shape<1, 1> {
  static auto term(const auto& q, const auto& c) { return q[0] * c[0]; }
  static float finish(float sum) { return sum; }

  template <class T>
  static Slopes<T> slopes(const auto& q, const auto& c, T /*term*/, T weight) {
    return {{weight * c[0]}, {weight * q[0]}};
  }
};

struct Manhattan : Shape<1, 1>, NegatedSum {
  static auto term(const auto& q, const auto& c) { return xsimd::abs(q[0] - c[0]); }

  template <class T>
  static Slopes<T> slopes(const auto& q, const auto& c, T /*term*/, T weight) {
    const T pull = signedBy(q[0], c[0], weight);
    return {{-pull}, {pull}};
  }
};

struct Euclidean : Shape<1, 1>, NegatedRoot {
  static auto term(const auto& q, const auto& c) { return (q[0] - c[0]) * (q[0] - c[0]); }

  template <class T>
  static Slopes<T> slopes(const auto& q, const auto& c, T /*term*/, T weight) {
    const T pull = weight * (q[0] - c[0]);
    return {{-pull}, {pull}};
  }
};

struct Moduli : Shape<2, 2>, NegatedSum {
  static constexpr bool kSlopesNeedTerm = true;

  static auto term(const auto& q, const auto& c) {
    const auto re = q[0] - c[0];
    const auto im = q[1] - c[1];
    return xsimd::sqrt(re * re + im * im);
  }

  template <class T>
  static Slopes<T> slopes(const auto& q, const auto& c, T modulus, T weight) {
    constexpr float kAgainstZero = 1e-20F;  // At distance zero the slope is zero.
    const T scale = weight / (modulus + kAgainstZero);
    const T re = scale * (q[0] - c[0]);
    const T im = scale * (q[1] - c[1]);
    return {{-re, -im}, {re, im}};
  }
};

struct Scaled : Shape<2, 1>, NegatedSum {
  static auto term(const auto& q, const auto& c) { return xsimd::abs(q[0] - q[1] * c[0]); }

  template <class T>
  static Slopes<T> slopes(const auto& q, const auto& c, T /*term*/, T weight) {
    const T pull = signedBy<T>(q[0], q[1] * c[0], weight);
    return {{-pull, pull * c[0]}, {pull * q[1]}};
  }
};

// BoxE's distance from a point to an interval: gentle inside, and steep outside. What depends on the interval
// alone is shared by a group of candidates once this is inlined.
template <class T>
class BoxDistance {
 public:
  BoxDistance(T point, T centre, T halfWidth)
      : point_(point),
        centre_(centre),
        halfWidth_(halfWidth),
        gap_(xsimd::abs(point - centre)),
        steep_(halfWidth + halfWidth + 1.0F),
        gentle_(T(1.0F) / steep_) {}

  T value() const { return xsimd::max(gap_ * gentle_, gap_ * steep_ - halfWidth_ * (steep_ - gentle_)); }

  T byPoint(T weight) const {
    return signedBy(point_, centre_, weight * xsimd::select(gap_ > halfWidth_, steep_, gentle_));
  }

  T byHalfWidth(T weight) const {
    const T flattening = gentle_ * gentle_ * -2.0F;
    const T atCentre = gentle_ - steep_ + halfWidth_ * (flattening - 2.0F);
    return weight * xsimd::select(gap_ > halfWidth_, gap_ + gap_ + atCentre, gap_ * flattening);
  }

 private:
  T point_;
  T centre_;
  T halfWidth_;
  T gap_;
  T steep_;
  T gentle_;
};

struct Box : Shape<2, 1>, NegatedSum {
  static auto term(const auto& q, const auto& c) { return BoxDistance(c[0], q[0], q[1]).value(); }

  template <class T>
  static Slopes<T> slopes(const auto& q, const auto& c, T /*term*/, T weight) {
    const BoxDistance<T> distance(c[0], q[0], q[1]);
    const T pull = distance.byPoint(weight);
    return {{pull, distance.byHalfWidth(-weight)}, {-pull}};
  }
};

template <class Finish>
struct Bands : Shape<5, 1>, Finish {
  static constexpr bool kSquares = std::is_same_v<Finish, NegatedRoot>;

  static auto term(const auto& q, const auto& c) {
    const auto plain = BoxDistance(c[0], q[0], q[1]).value();
    const auto scaled = BoxDistance(c[0] * q[4], q[2], q[3]).value();
    return kSquares ? plain * plain + scaled * scaled : plain + scaled;
  }

  template <class T>
  static Slopes<T> slopes(const auto& q, const auto& c, T /*term*/, T weight) {
    const BoxDistance<T> plain(c[0], q[0], q[1]);
    const BoxDistance<T> scaled(c[0] * q[4], q[2], q[3]);
    const T plainWeight = kSquares ? weight * plain.value() : weight;
    const T scaledWeight = kSquares ? weight * scaled.value() : weight;
    const T plainPull = plain.byPoint(plainWeight);
    const T scaledPull = scaled.byPoint(scaledWeight);
    return {{plainPull, -plain.byHalfWidth(plainWeight), scaledPull, -scaled.byHalfWidth(scaledWeight),
             -(scaledPull * c[0])},
            {-(plainPull + scaledPull * q[4])}};
  }
};

}  // namespace triplelab::terms
