#pragma once

#include <cstdlib>

#include "logic/rules.h"
#include "support.h"

namespace triplelab {

inline RuleSet rulesOn(const KnowledgeGraph& graph, const std::string& text) {
  const RuleText piece{text, {}};
  return {{&piece, 1}, graph.entities(), graph.relations()};
}

inline RuleSet rulesAlone(const std::string& text) { return rulesOn(KnowledgeGraph(), text); }

// In as many slices as a job can take.
inline void finishInSlices(Job& job) {
  while (!job.advance(expired())) {
  }
}

// Changes, drops, repeats or splices a few pieces of a text.
inline std::string mutated(std::string text, std::span<const std::string> pieces, Random& random) {
  for (uint32_t edits = 1 + random.below(4); edits > 0; --edits) {
    const size_t at = random.below(text.size() + 1);
    const uint32_t kind = random.below(5);
    if (kind == 0) text.erase(at, 1 + random.below(6));
    if (kind == 1) text.insert(at, 1, static_cast<char>(random.below(256)));
    if (kind == 2) text.insert(at, text.substr(random.below(text.size() + 1), random.below(30)));
    if (kind >= 3) text.insert(at, pieces[random.below(pieces.size())]);
  }
  return text;
}

// The full test run sets this to fuzz for longer.
inline int fuzzRounds() {
  const char* const rounds = std::getenv("TRIPLELAB_FUZZ_ROUNDS");
  return rounds ? static_cast<int>(std::strtol(rounds, nullptr, 10)) : 3000;
}

}  // namespace triplelab
