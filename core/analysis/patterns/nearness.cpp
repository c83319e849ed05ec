#include "analysis/patterns/nearness.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "analysis/patterns/regions.h"
#include "analysis/patterns/theory.h"
#include "base/error.h"

namespace triplelab {
namespace {

using Row = std::vector<float>;
using Kind = Nearness::Kind;

double dotOf(const Row& a, const Row& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

// x·a + y·b
Row mix(double x, Row a, double y = 0, const Row& b = {}) {
  for (size_t i = 0; i < a.size(); ++i) a[i] = static_cast<float>(x * a[i] + (b.empty() ? 0 : y * b[i]));
  return a;
}

Nearness equal(const char* actualName, Row actual, const char* wantedName, Row wanted) {
  const Row apart = mix(1, actual, -1, wanted);
  const double size = std::sqrt(dotOf(actual, actual)) + std::sqrt(dotOf(wanted, wanted));
  return {Kind::Numbers,
          actualName,
          wantedName,
          std::move(actual),
          std::move(wanted),
          size > 0 ? std::sqrt(dotOf(apart, apart)) / size : 0,
          {}};
}

class Relations {
 public:
  Relations(const Embedding& embedding, std::span<const Id> ids)
      : decoder_(embedding.decoder()),
        name_(embedding.options().text("model")),
        ids_(ids),
        lambda_(embedding.settings().loss.kind == ContrastiveLoss::Kind::Logistic
                    ? embedding.settings().loss.offset
                    : 0) {
    for (const Id id : ids)
      rows_.emplace_back(decoder_.relations[id], decoder_.relations[id] + decoder_.relations.width);
  }

  std::optional<Nearness> nearness(Pattern pattern) const {
    const bool mirrors = pattern == Pattern::Symmetry || pattern == Pattern::Inversion;
    const bool forbids = pattern == Pattern::AntiSymmetry || pattern == Pattern::Exclusion;
    if (decoder_.model.comparator().isDot()) return bilinear(pattern);
    if (name_ == "boxe" || name_ == "expressive")
      return mirrors ? mirroredRegions() : regions(pattern, forbids);
    if (forbids) return apart(pattern);
    if (name_ == "rotate") return angles(pattern);
    if (name_ == "pairre") return scales(pattern);
    if (pattern == Pattern::Inversion) return equal("r₂", rows_[1], "−r₁", mix(-1, rows_[0]));
    if (pattern == Pattern::Composition)
      return equal("r₃", rows_[2], "r₁ + r₂", mix(1, rows_[0], 1, rows_[1]));
    return midpoint(rows_);
  }

 private:
  static Nearness midpoint(std::span<const Row> rows) {
    return equal("r₃", rows[2], "(r₁ + r₂) / 2", mix(0.5, rows[0], 0.5, rows[1]));
  }

  // The query rows of some anchors.
  Row queries(Id relation, Side side, ConstRows anchors) const {
    std::vector<Query> asked(anchors.count);
    for (Id i = 0; i < anchors.count; ++i) asked[i] = {i, relation, side};
    Tape tape;
    const ConstRows rows =
        Decoder{decoder_.model, anchors, decoder_.relations, decoder_.shared}.build(tape, asked).rows.value;
    return {rows.all().begin(), rows.all().end()};
  }

  // Every bilinear score is hᵀ M t for some matrix, so one set of conditions serves them all.
  Nearness bilinear(Pattern pattern) const {
    const int width = decoder_.entities.width;
    Matrix units(width, width);
    for (int i = 0; i < width; ++i) units.rows()[i][i] = 1;
    std::vector<Row> matrices;
    for (const Id id : ids_) matrices.push_back(queries(id, Side::Tail, units.rows()));
    const Row& first = matrices[0];
    const Row transposed = queries(ids_[0], Side::Head, units.rows());
    Nearness found = [&] {
      switch (pattern) {
        case Pattern::Symmetry:
          return equal("M", first, "Mᵀ", transposed);
        case Pattern::AntiSymmetry:
          return equal("M", first, "−Mᵀ", mix(-1, transposed));
        case Pattern::Inversion:
          return equal("M₂", matrices[1], "M₁ᵀ", transposed);
        case Pattern::Exclusion:
          return equal("M₂", matrices[1], "−M₁", mix(-1, first));
        case Pattern::Hierarchy:
          return equal("M₂", matrices[1], "c·M₁, for the best c ≥ 1",
                       mix(std::max(1.0, dotOf(first, matrices[1]) / dotOf(first, first)), first));
        default:
          return equal("M₃", matrices[2], "(M₁ + M₂) / 2", midpoint(matrices).wanted);
      }
    }();
    // Most models tie most entries to zero.
    size_t kept = 0;
    for (size_t i = 0; i < found.actual.size(); ++i) {
      if (found.actual[i] == 0 && found.wanted[i] == 0) continue;
      found.actual[kept] = found.actual[i];
      found.wanted[kept++] = found.wanted[i];
    }
    found.actual.resize(kept);
    found.wanted.resize(kept);
    return found;
  }

  Nearness mirroredRegions() const {
    Row mirrored = rows_[0];
    const int length = decoder_.model.relations().fields[0].width;
    Row actual = rows_.back();
    for (int i = countOf(actual) - 2 * length; i < countOf(actual); ++i) {
      actual[i] = std::abs(actual[i]);
      mirrored[i] = std::abs(mirrored[i]);
    }
    for (auto field = mirrored.begin(); field != mirrored.end(); field += 2 * length)
      std::swap_ranges(field, field + length, field + length);
    return rows_.size() == 1 ? equal("r", actual, "r, mirrored", mirrored)
                             : equal("r₂", actual, "r₁, mirrored", mirrored);
  }

  Nearness regions(Pattern pattern, bool forbids) const {
    const Row shares = regionShares(pattern, rows_, decoder_.model.relations().fields[0].width);
    const double mean = std::accumulate(shares.begin(), shares.end(), 0.0) / countOf(shares);
    return {forbids ? Kind::Outside : Kind::Inside,
            forbids ? "share of the premise’s region that the forbidden fact’s overlaps"
                    : "share of the premise’s region inside the conclusion’s",
            forbids ? "0 in some coordinate" : "1 in every coordinate",
            shares,
            Row(shares.size(), forbids ? 0 : 1),
            forbids ? std::ranges::min(shares) : 1 - mean,
            {}};
  }

  // A tail within λ of two places would put them within 2λ of each other.
  std::optional<Nearness> apart(Pattern pattern) const {
    constexpr int kMostEntities = 1000;
    if (lambda_ == 0 || name_ == "pairre") return std::nullopt;
    const ConstRows anchors = decoder_.entities.slice({0, std::min(decoder_.entities.count, kMostEntities)});
    const Row first = queries(ids_[0], Side::Tail, anchors);
    const Row second = queries(ids_.back(), pattern == Pattern::Exclusion ? Side::Tail : Side::Head, anchors);
    double distance = 0;
    for (size_t at = 0; at < first.size(); at += anchors.width)
      distance -= decoder_.model.comparator().scorePair(&first[at], &second[at], anchors.width);
    distance /= anchors.count;
    return Nearness{Kind::Apart,
                    pattern == Pattern::Exclusion ? "distance between where r₁ and r₂ lead"
                                                  : "distance between where r leads, forward and back",
                    "2λ",
                    {static_cast<float>(distance)},
                    {2 * lambda_},
                    std::max(0.0, 1 - distance / (2 * lambda_)),
                    {}};
  }

  Nearness angles(Pattern pattern) const {
    const auto wrap = [](double degrees) {
      return static_cast<float>(degrees - 360 * std::round(degrees / 360));
    };
    const bool alone = pattern == Pattern::Symmetry;
    Nearness found{Kind::Angles,
                   std::array{"θ", "θ₂", "θ₃"}[rows_.size() - 1],
                   alone ? "0° or 180°" : "midway from θ₁ to θ₂",
                   {},
                   {},
                   0,
                   {}};
    if (pattern == Pattern::Inversion || pattern == Pattern::Composition)
      found.wantedName = rows_.size() == 2 ? "−θ₁" : "θ₁ + θ₂";
    const int planes = decoder_.relations.width;
    found.weights.resize(planes);
    for (Id entity = 0; entity < decoder_.entities.count; ++entity) {
      for (int i = 0; i < 2 * planes; ++i)
        found.weights[i % planes] += decoder_.entities[entity][i] * decoder_.entities[entity][i];
    }
    found.weights = mix(1 / std::max(std::ranges::max(found.weights), 1e-30F), found.weights);
    for (int i = 0; i < planes; ++i) {
      const auto angle = [&](size_t relation) { return wrap(rows_[relation][i] * 180 / std::numbers::pi); };
      double wanted = alone ? 180 * std::round(angle(0) / 180) : -angle(0);
      if (rows_.size() == 3)
        wanted = angle(0) + (pattern == Pattern::Composition ? angle(1) : wrap(angle(1) - angle(0)) / 2);
      found.actual.push_back(angle(rows_.size() - 1));
      found.wanted.push_back(wrap(wanted));
      found.gap += found.weights[i] * std::abs(wrap(found.actual[i] - wanted));
    }
    found.gap /= std::max(1.0, std::accumulate(found.weights.begin(), found.weights.end(), 0.0));
    return found;
  }

  // PairRE's conditions on ratios, multiplied out.
  Nearness scales(Pattern pattern) const {
    if (pattern == Pattern::Intersection) return midpoint(rows_);
    const int length = decoder_.entities.width;
    const auto product = [&](std::initializer_list<int> factors) {
      Row result(length, 1);
      for (const int factor : factors) {
        for (int i = 0; i < length; ++i) result[i] *= rows_[factor / 2][factor % 2 * length + i];
      }
      return result;
    };
    enum Factor : uint8_t { H1, T1, H2, T2, H3, T3 };
    if (pattern == Pattern::Symmetry) return equal("rₕ²", product({H1, H1}), "rₜ²", product({T1, T1}));
    if (pattern == Pattern::Inversion)
      return equal("r₁ₕ r₂ₕ", product({H1, H2}), "r₁ₜ r₂ₜ", product({T1, T2}));
    if (pattern == Pattern::Composition)
      return equal("r₃ₕ r₁ₜ r₂ₜ", product({H3, T1, T2}), "r₃ₜ r₁ₕ r₂ₕ", product({T3, H1, H2}));
    Row wanted = rows_[0];
    const Row along = mix(1, product({H1, H2}), 1, product({T1, T2}));
    const Row size = mix(1, product({H1, H1}), 1, product({T1, T1}));
    for (int i = 0; i < 2 * length; ++i)
      wanted[i] *= size[i % length] > 0 ? std::clamp(along[i % length] / size[i % length], -1.0F, 1.0F) : 0;
    return equal("r₂", rows_[1], "α ∘ r₁, for the best |αᵢ| ≤ 1", wanted);
  }

  Decoder decoder_;
  std::string_view name_;
  std::span<const Id> ids_;
  float lambda_;  // Zero if the loss has no threshold.
  std::vector<Row> rows_;
};

}  // namespace

std::optional<Nearness> nearnessOf(const Embedding& embedding, Pattern pattern,
                                   std::span<const Id> relations) {
  const PatternType& type = typeOf(pattern);
  if (countOf(relations) != type.relationCount())
    fail(ErrorCode::InvalidOption, type.title, " is a rule about ", type.relationCount(),
         type.relationCount() == 1 ? " relation" : " relations", ", not ", relations.size(), ".");
  const std::string& model = embedding.options().text("model");
  const Theory::Answer answer = theoryOf(model, pattern).answer;
  const bool oneWayOnly = pattern == Pattern::Intersection && answer != Theory::Answer::Unknown;
  if (answer != Theory::Answer::Yes && !oneWayOnly) return std::nullopt;
  return Relations(embedding, relations).nearness(pattern);
}

}  // namespace triplelab
