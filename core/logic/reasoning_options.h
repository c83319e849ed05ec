#pragma once

#include <array>

#include "base/options.h"
#include "graph/knowledge_graph.h"

namespace triplelab {

constexpr OptionSpec kFactsOption =
    OptionSpec::choice("facts", "all train", "Read all true facts, or only the training ones.");
constexpr OptionSpec kExamplesOption = OptionSpec::integer(
    "examples", 0, 100'000, 10, "The most counterexamples of each kind to list for a rule.");

inline constexpr std::array kCheckOptions{kFactsOption, kExamplesOption};

inline constexpr std::array kClosureOptions{
    kFactsOption,
    kExamplesOption,
    OptionSpec::integer("maxFacts", 0, kMaxFacts, kMaxFacts,
                        "Fail once the rules have derived more facts than this."),
    OptionSpec::integer("listed", 0, 1'000'000, 10'000, "The most derived facts to list. All are counted."),
};

inline constexpr std::array kQueryOptions{
    kFactsOption,
    OptionSpec::integer("listed", 0, 1'000'000, 10'000, "The most answers to list. All are counted."),
};

inline constexpr std::array kMiningOptions{
    kFactsOption,
    OptionSpec::number("minConfidence", 0, 1, 0.8,
                       "The least share of a rule's instances in which it must hold."),
    OptionSpec::integer("minSupport", 1, 1e9, 3, "The fewest instances in which it must hold."),
    OptionSpec::integer("top", 1, 100'000, 50, "The most rules to list for each pattern."),
};

inline Part lastPartIn(const Options& options) {
  return options.is("facts", "all") ? Part::Test : Part::Train;
}

}  // namespace triplelab
