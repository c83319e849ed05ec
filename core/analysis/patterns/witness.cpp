#include "analysis/patterns/witness.h"

#include <array>
#include <cmath>
#include <numbers>

#include "analysis/patterns/protocol.h"

namespace triplelab {
namespace {

using enum Pattern;

constexpr float kDegree = std::numbers::pi_v<float> / 180;
// A distance of zero, as far as floats can tell.
constexpr float kExact = -1e-4F;

enum class Domain : uint8_t { Line, Plane, Space, Ring, Circle };

struct Entry {
  std::string_view model;
  Pattern pattern;
  float threshold;
  // The relations' rows, end to end.
  std::array<float, 18> rows;
};

// TuckER borrows RESCAL's, with a core that passes the four numbers through.
constexpr auto kEntries = std::to_array<Entry>({
    // clang-format off
    {"transe", AntiSymmetry, -0.5, {1, 0}},
    {"transe", Inversion, -0.5, {1, 0,  -1, 0}},
    {"transe", Composition, kExact, {1, 0,  0, 1,  1, 1}},
    {"transe", Intersection, -0.75, {1, 0,  2, 0,  1.5, 0}},
    {"transe", Exclusion, -0.5, {1, 0,  -1, 0}},
    {"rotate", Symmetry, -0.45, {180 * kDegree}},
    {"rotate", AntiSymmetry, -0.45, {90 * kDegree}},
    {"rotate", Inversion, -0.45, {90 * kDegree,  -90 * kDegree}},
    {"rotate", Composition, kExact, {90 * kDegree,  30 * kDegree,  120 * kDegree}},
    {"rotate", Intersection, -0.45, {60 * kDegree,  90 * kDegree,  75 * kDegree}},
    {"rotate", Exclusion, -0.45, {90 * kDegree,  -90 * kDegree}},
    {"pairre", Symmetry, -0.45, {1, 1, -1, -1}},
    {"pairre", AntiSymmetry, -0.45, {2, 1, 1, 2}},
    {"pairre", Inversion, -0.45, {2, 1, 1, 2,  1, 2, 2, 1}},
    {"pairre", Composition, kExact, {2, 1, 1, 2,  -1, 1, 1, 1,  -2, 1, 1, 2}},
    {"pairre", Hierarchy, -0.45, {2, 1, 1, 2,  1, 0.5, 0.5, 1}},
    {"pairre", Intersection, -0.45, {2, 1, 1, 2,  1.5, 1, 1, 1.5,  1.75, 1, 1, 1.75}},
    {"pairre", Exclusion, -0.45, {1, 1, 1, 1,  1, 1, -1, -1}},
    {"boxe", Symmetry, 0, {1, 1, 0.5, 0.5}},
    {"boxe", AntiSymmetry, 0, {-1, 1, 0.5, 0.5}},
    {"boxe", Inversion, 0, {-1, 1, 0.5, 0.5,  1, -1, 0.5, 0.5}},
    {"boxe", Hierarchy, 0, {-1, 1, 0.5, 0.5,  -1, 1, 1, 1}},
    {"boxe", Intersection, 0, {-1, 0, 1, 1,  0, 1, 1, 1,  -0.5, 0.5, 0.5, 0.5}},
    {"boxe", Exclusion, 0, {-1, 1, 0.5, 0.5,  1, 1, 0.5, 0.5}},
    {"expressive", Symmetry, 0, {1, 1, -1, -1, 0.5, 0.5}},
    {"expressive", AntiSymmetry, 0, {-1, 1, 1, 1, 0.5, 0.5}},
    {"expressive", Inversion, 0, {-1, 1, 1, 1, 0.5, 0.5,  1, -1, 1, 1, 0.5, 0.5}},
    {"expressive", Composition, 0, {-1, 1, 1, 1, 0.5, 0.5,  -2, 2, 1, 1, 0.5, 0.5,  -3, 3, 1, 1, 1, 1}},
    {"expressive", Hierarchy, 0, {-1, 1, 0, 0, 0.5, 0.5,  -1, 1, 0, 0, 1, 1}},
    {"expressive", Intersection, 0, {-1, 0, 0, 0, 1, 1,  0, 1, 0, 0, 1, 1,  -0.5, 0.5, 0, 0, 0.5, 0.5}},
    {"expressive", Exclusion, 0, {-1, 1, 0, 0, 0.5, 0.5,  1, 1, 0, 0, 0.5, 0.5}},
    {"distmult", Symmetry, 1, {1, -1}},
    {"distmult", Hierarchy, 1, {1, -1,  2, -2}},
    {"distmult", Intersection, 1, {2, 0,  0, 2,  1, 1}},
    {"distmult", Exclusion, 1, {1, -1,  -1, 1}},
    {"complex", Symmetry, 1, {-1, 0}},
    {"complex", AntiSymmetry, 1, {0, 1}},
    {"complex", Inversion, 1, {1, 1,  1, -1}},
    {"complex", Hierarchy, 1, {1, 1,  2, 2}},
    {"complex", Intersection, 1, {2, 0,  0, 2,  1, 1}},
    {"complex", Exclusion, 1, {1, 1,  -1, -1}},
    {"rescal", Symmetry, 1, {0, 1, 1, 0}},
    {"rescal", AntiSymmetry, 1, {0, 1, -1, 0}},
    {"rescal", Inversion, 1, {0, 1, 0, 0,  0, 0, 1, 0}},
    {"rescal", Hierarchy, 1, {0, 1, 0, 0,  0, 2, 0, 0}},
    {"rescal", Intersection, 1, {0, 2, 0, 0,  0, 0, 0, 2,  0, 1, 0, 1}},
    {"rescal", Exclusion, 1, {0, 1, 0, 0,  0, -1, 0, 0}},
    {"simple", Symmetry, 1, {1, 1}},
    {"simple", AntiSymmetry, 1, {1, -1}},
    {"simple", Inversion, 1, {2, 0,  0, 2}},
    {"simple", Hierarchy, 1, {2, 0,  4, 0}},
    {"simple", Intersection, 1, {2, 0,  0, 2,  1, 1}},
    {"simple", Exclusion, 1, {2, 0,  -2, 0}},
    {"quate", Symmetry, 0.5, {-1, 0, 0, 0}},
    {"quate", AntiSymmetry, 0.5, {0, 1, 0, 0}},
    {"quate", Inversion, 0.5, {1, 1, 0, 0,  1, -1, 0, 0}},
    {"quate", Intersection, 0.5, {0, 1, 0, 0,  0, 0, 1, 0,  0, 1, 1, 0}},
    {"quate", Exclusion, 0.5, {0, 1, 0, 0,  0, -1, 0, 0}},
    // clang-format on
});

// Steps of a half are exact in floats, so the lattice tests the boundaries too.
std::vector<std::vector<float>> latticeOver(Domain domain) {
  constexpr std::array kSides{25, 9, 3, 0, 7};
  std::vector<std::vector<float>> points;
  for (int i = 0; i < 72 && domain == Domain::Ring; ++i) {
    const float radius = 1 + static_cast<float>(i % 3) / 2;
    const float angle = 5 * kDegree * static_cast<float>(i - i % 3);
    points.push_back({radius * std::cos(angle), radius * std::sin(angle)});
  }
  if (domain == Domain::Ring) return points;
  const int side = kSides[static_cast<size_t>(domain)];
  const int axes = std::array{1, 2, 4, 2, 2}[static_cast<size_t>(domain)];
  for (int i = 0; i < std::pow(side, axes); ++i) {
    std::vector<float> point;
    for (int rest = i; countOf(point) < axes; rest /= side)
      point.push_back(static_cast<float>(2 * (rest % side) + 1 - side) / (domain == Domain::Space ? 2 : 4));
    if (domain != Domain::Circle || point[0] != 0 || point[1] != 0) points.push_back(point);
  }
  return points;
}

Domain domainOf(const Model& model) {
  if (model.relations().numbers == Numbers::Angles) return Domain::Ring;
  if (model.entities().numbers == Numbers::Direction) return Domain::Circle;
  if (model.entities().width == 1) return Domain::Line;
  return model.entities().width == 2 ? Domain::Plane : Domain::Space;
}

}  // namespace

std::vector<RuleReport> Witness::check(Pattern pattern) const {
  const RuleText text{exampleRule(pattern), {}};
  return sketch.check(RuleSet({&text, 1}, sketch.entities(), sketch.relations()), threshold.value_or(0), 0);
}

std::optional<Witness> witnessOf(std::string_view model, Pattern pattern) {
  const bool borrows = model == "tucker";
  const std::span<const Entry> entries = kEntries;
  const auto entry = std::ranges::find_if(entries, [&](const Entry& one) {
    return one.model == (borrows ? "rescal" : model) && one.pattern == pattern;
  });
  if (entry == entries.end()) return std::nullopt;

  Options options = modelChoice(model);
  if (options.applies("norm")) options.set("norm", 2.0);
  if (borrows) options.set("relationDimension", 4.0);
  options.set("dimension", 1.0);
  if (modelFor(options)->entities().width == 1 && model != "expressive") options.set("dimension", 2.0);
  const Domain domain = domainOf(*modelFor(options));
  const std::vector<std::vector<float>> points = latticeOver(domain);
  std::vector<std::string> entities(points.size());
  for (size_t i = 0; i < points.size(); ++i) entities[i] = concat("e_", i);
  const PatternType& type = typeOf(pattern);
  Sketch sketch(options, entities,
                std::vector<std::string>(type.example.begin(), type.example.begin() + type.relationCount()));

  for (Id entity = 0; entity < countOf(points); ++entity) sketch.setEntity(entity, points[entity]);
  const int width = sketch.model().relations().width;
  for (Id relation = 0; relation < type.relationCount(); ++relation)
    sketch.setRelation(relation, std::span(entry->rows).subspan(relation * width, width));
  for (int i = 0; i < width && borrows; ++i) sketch.tensor(0)[i][i] = 1;

  constexpr std::array<std::string_view, 5> kDomains{"all vectors", "all vectors", "all vectors",
                                                     "vectors with a modulus from 1 to 2",
                                                     "vectors of length 1"};
  return Witness{std::move(sketch), options,
                 entry->threshold == 0 ? std::nullopt : std::optional(entry->threshold),
                 kDomains[static_cast<size_t>(domain)]};
}

}  // namespace triplelab
