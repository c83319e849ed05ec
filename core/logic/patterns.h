#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "graph/vocabulary.h"

namespace triplelab {

enum class Pattern : uint8_t {
  Symmetry,
  AntiSymmetry,
  Inversion,
  Composition,
  Hierarchy,
  Intersection,
  Exclusion
};

struct PatternType {
  Pattern pattern;
  std::string_view name;
  std::string_view title;
  // The rule, with a digit for each relation.
  std::string_view shape;
  // Relations for which it holds in real life.
  std::array<std::string_view, 3> example;

  int relationCount() const { return static_cast<int>(3 - std::ranges::count(example, "")); }
};

inline constexpr std::array<PatternType, 7> kPatterns{{
    {Pattern::Symmetry, "symmetry", "Symmetry", "1(x, y) ⇒ 1(y, x)", {"marriedTo"}},
    {Pattern::AntiSymmetry, "anti-symmetry", "Anti-symmetry", "1(x, y) ⇒ ¬1(y, x)", {"parentOf"}},
    {Pattern::Inversion, "inversion", "Inversion", "1(x, y) ⇔ 2(y, x)", {"parentOf", "childOf"}},
    {Pattern::Composition,
     "composition",
     "Composition",
     "1(x, y) ∧ 2(y, z) ⇒ 3(x, z)",
     {"sisterOf", "parentOf", "auntOf"}},
    {Pattern::Hierarchy, "hierarchy", "Hierarchy", "1(x, y) ⇒ 2(x, y)", {"motherOf", "parentOf"}},
    {Pattern::Intersection,
     "intersection",
     "Intersection",
     "1(x, y) ∧ 2(x, y) ⇒ 3(x, y)",
     {"wrote", "directed", "auteurOf"}},
    {Pattern::Exclusion, "mutual-exclusion", "Mutual exclusion", "1(x, y) ⇒ ¬2(x, y)", {"likes", "hates"}},
}};

constexpr const PatternType& typeOf(Pattern pattern) { return kPatterns[static_cast<size_t>(pattern)]; }

// Fails on any other name, listing the known ones.
Pattern patternNamed(std::string_view name);

// The pattern's rule for these relations, written so that it reads back the same among these entities.
std::string patternRule(Pattern pattern, std::span<const std::string_view> relations,
                        const Vocabulary& entities);
std::string exampleRule(Pattern pattern);

}  // namespace triplelab
