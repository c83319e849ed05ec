#include "analysis/patterns/theory.h"

#include <array>

namespace triplelab {
namespace {

using Text = std::string_view;

constexpr Theory yes(Text reason, Text dispute = {}) { return {Theory::Answer::Yes, reason, dispute}; }
constexpr Theory no(Text reason, Text dispute = {}) { return {Theory::Answer::No, reason, dispute}; }

constexpr Theory kUnknown{
    Theory::Answer::Unknown, "There is no argument here either way, so only the experiment speaks.", {}};

constexpr Text kExactChain =
    "This holds only at λ = 0, and it makes r₃ exactly “r₁ then r₂”, which is more than the one-way rule "
    "asks. "
    "The order cannot matter either: a mother’s father is a father’s mother.";
constexpr Text kScaling =
    "Shrink x and z by ε and grow y by 1/ε. Both premises keep their scores, while the conclusion’s shrinks "
    "by ε² and "
    "falls below any threshold. Training can still fit a finite graph, whose vectors are all of about one "
    "size.";
constexpr Text kMatrixChain =
    "Some sources count multiplying the relations as composition. That chains the maps, but not the accepted "
    "facts.";
constexpr Text kHalfSpaces =
    "r₃ cannot be exactly the intersection. Its score is linear in the tail, so one premise that is sure "
    "enough makes "
    "up for the missing one.";
constexpr Text kMeanSuffices =
    "This is the usual answer, and it asks for more than the rule says. The one-way rule alone does hold for "
    "r₃ = (r₁ + r₂) / 2.";
constexpr Theory kOpenIntersection{
    Theory::Answer::Disputed, kHalfSpaces,
    "The one-way rule alone does hold for r₃ = (r₁ + r₂) / 2, and there is no usual answer for this model."};
constexpr Text kScaledUp = "r₂ = c·r₁ with c > 1. Both relations then rank all candidates alike.";
constexpr Text kNegated = "r₂ = −r₁, so the two scores are never both positive.";

struct TheoryRow {
  Text model;
  // The patterns in order, and then full expressiveness.
  std::array<Theory, kPatterns.size() + 1> cells;
};

constexpr std::array<TheoryRow, 11> kRows{{
    {"transe",
     {no("If h + r is near t and t + r is near h, then ‖r‖ ≤ λ, and every entity is related to itself."),
      yes("‖r‖ > λ: a step forward cannot also be a step back."), yes("r₂ = −r₁."),
      yes("r₃ = r₁ + r₂.", kExactChain),
      no("Each relation accepts a ball of the same radius, and one such ball holds another only if they are "
         "the same. "
         "So the rule would bring its converse with it."),
      yes("r₃ lies midway between r₁ and r₂, whose balls overlap. This needs λ > 0, and holds one way only: "
          "r₃ also accepts some pairs near the overlap."),
      yes("‖r₁ − r₂‖ > 2λ, so the two balls never meet."),
      no("The steps round a cycle add up to nothing, so a relation with a true cycle has ‖r‖ ≤ λ and accepts "
         "every loop.")}},
    {"rotate",
     {yes("Every angle is 0° or 180°, so turning twice changes nothing."),
      yes("Some angle is far from both 0° and 180°, and entities keep away from the origin."),
      yes("θ₂ = −θ₁."), yes("θ₃ = θ₁ + θ₂.", kExactChain),
      no("Two turns that accept the same head accept equal discs of tails, so one holds the other only if "
         "they are the "
         "same. The rule would bring its converse with it."),
      yes("θ₃ lies midway on the short arc from θ₁ to θ₂. This needs λ > 0, small beside the entities’ "
          "moduli, and holds one way only."),
      yes("The two turns part every entity by more than 2λ, so entities must keep away from the origin."),
      no("At λ = 0 a relation gives each head one tail, and the order of two relations never matters.",
         "The argument needs λ = 0. With a free threshold, as here, training often separates such facts.")}},
    {"pairre",
     {yes("rₕ² = rₜ² in each coordinate."),
      yes("rₕ² and rₜ² differ in the coordinates that entities use, by enough that no pair is within λ both "
          "ways."),
      yes("r₁ₕ ∘ r₂ₕ = r₁ₜ ∘ r₂ₜ, as when r₂ is r₁ with its two vectors swapped."),
      yes("The ratios rₕ / rₜ multiply.", kExactChain),
      yes("Both vectors of r₂ are those of r₁ times α, with every |αᵢ| ≤ 1."),
      yes("r₃ lies midway between r₁ and r₂, since a norm is convex. This holds one way only."),
      yes("r₁ = (a, a) and r₂ = (a, −a), with every |aᵢ| > λ."), kUnknown}},
    {"boxe",
     {yes("The head box is the tail box."), yes("The head box and the tail box do not meet."),
      yes("r₂ has r₁’s boxes, swapped."),
      no("Where x lands depends on its partner’s bump. So r₁(x, y) and r₂(y, z) say nothing about where x "
         "and z land together."),
      yes("Both boxes of r₁ lie inside those of r₂."),
      yes("Each box of r₃ holds what the matching boxes of r₁ and r₂ share."),
      yes("The head boxes, or the tail boxes, do not meet."),
      yes("With a coordinate for each entity and relation, any false fact can be bumped out of its box.")}},
    {"expressive",
     {yes("In each plane, the region is its own mirror image in the diagonal."),
      yes("In some plane, the region misses its mirror image."), yes("The two regions are mirror images."),
      yes("r₃’s region holds every pair that a step in r₁ and a step in r₂ can join."),
      yes("r₁’s region lies inside r₂’s."), yes("r₃’s region holds what those of r₁ and r₂ share."),
      yes("In some plane, the two regions do not meet."),
      yes("About one coordinate for each entity and relation is enough to cut out any false fact.")}},
    {"distmult",
     {yes("Always: the score does not change when head and tail trade places."),
      no("r(h, t) and r(t, h) always have the same score."),
      no("Both relations are symmetric already, so they could be inverses only by being the same relation."),
      no(kScaling), yes(kScaledUp), no(kHalfSpaces, kMeanSuffices), yes(kNegated),
      no("It cannot give an edge a direction.")}},
    {"complex",
     {yes("r is real."), yes("r is imaginary, so turning a fact round negates its score."),
      yes("r₂ = conj(r₁)."), no(kScaling), yes(kScaledUp), no(kHalfSpaces, kMeanSuffices), yes(kNegated),
      yes("A complex coordinate for each entity and relation is enough.")}},
    {"rescal",
     {yes("M = Mᵀ."), yes("M = −Mᵀ."), yes("M₂ = M₁ᵀ."), no(kScaling, kMatrixChain), yes(kScaledUp),
      kOpenIntersection, yes(kNegated),
      yes("Give each entity a coordinate of its own. The matrix is then the table of facts.")}},
    {"simple",
     {yes("r′ = r."), yes("r′ = −r."), yes("r₂ has r₁’s two vectors, swapped."), no(kScaling),
      yes(kScaledUp,
          "Some sources deny it, since they ask for r₂’s score to be at least r₁’s everywhere, negative "
          "scores too."),
      kOpenIntersection, yes(kNegated),
      yes("A coordinate for each entity and relation can hold one row of the table of facts.")}},
    {"tucker",
     {yes("The matrix that r mixes from the core is symmetric."),
      yes("The matrix that r mixes from the core is the negative of its transpose."),
      yes("The two relations’ matrices are transposes."), no(kScaling), yes(kScaledUp),
      no(kHalfSpaces, kMeanSuffices), yes(kNegated),
      yes("Give each entity and each relation a coordinate of its own. The core is then the table of "
          "facts.")}},
    {"quate",
     {yes("Every quaternion of r is 1 or −1."), yes("Every quaternion of r has real part 0."),
      yes("r₂ = conj(r₁)."), no(kScaling, kMatrixChain),
      no("A bilinear hierarchy works by scale, and dividing r by its length takes the scale away.",
         "Without that division, r₂ = c·r₁ would do."),
      kOpenIntersection, yes(kNegated), kUnknown}},
}};

Theory cellOf(Text model, size_t column) {
  for (const TheoryRow& row : kRows) {
    if (row.model == model) return row.cells[column];
  }
  return kUnknown;
}

}  // namespace

Theory theoryOf(Text model, Pattern pattern) { return cellOf(model, static_cast<size_t>(pattern)); }

Theory fullExpressivenessOf(Text model) { return cellOf(model, kPatterns.size()); }

std::optional<bool> agreesWith(const Theory& theory, int passed, int trials) {
  if (theory.answer == Theory::Answer::Yes) return 10 * passed >= 7 * trials;
  if (theory.answer == Theory::Answer::No) return 10 * passed <= 3 * trials;
  return std::nullopt;
}

}  // namespace triplelab
