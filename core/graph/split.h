#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/options.h"
#include "graph/fact.h"

namespace triplelab {

std::span<const OptionSpec> splitOptions();

struct Split {
  std::vector<Fact> train;
  std::vector<Fact> valid;
  std::vector<Fact> test;
  std::string shortfall;  // Why fewer facts were held out than asked for; empty if they were not.
};

// Holds out facts at random, but never the last training fact of an entity or a relation.
// Each part keeps the facts in their given order.
Split splitAtRandom(std::span<const Fact> facts, int entityCount, int relationCount, const Options& options);

}  // namespace triplelab
