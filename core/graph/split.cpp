#include "graph/split.h"

#include <array>
#include <cmath>

#include "base/error.h"
#include "base/random.h"

namespace triplelab {
namespace {

// Up to `wanted` facts, in random order, that can all be taken out together.
std::vector<int> spareFacts(std::span<const Fact> facts, int entityCount, int relationCount, int wanted,
                            Random random) {
  std::vector<int> entityUses(entityCount);
  std::vector<int> relationUses(relationCount);
  const auto count = [&](const Fact& fact, int change) {
    entityUses[fact.head] += change;
    entityUses[fact.tail] += change;
    relationUses[fact.relation] += change;
  };
  for (const Fact& fact : facts) count(fact, 1);

  std::vector<int> spare;
  for (const int i : random.permutation(countOf(facts))) {
    if (countOf(spare) == wanted) break;
    const Fact& fact = facts[i];
    count(fact, -1);
    if (entityUses[fact.head] > 0 && entityUses[fact.tail] > 0 && relationUses[fact.relation] > 0) {
      spare.push_back(i);
    } else {
      count(fact, 1);
    }
  }
  return spare;
}

std::string explainShortfall(int facts, int wanted, int found) {
  const char* reason =
      "is the last one that mentions some entity or relation, which would then go untrained.";
  if (wanted == 0) return concat("Nothing can be held out: the shares of ", facts, " facts round to none.");
  if (found == 0) return concat("Nothing can be held out: every fact ", reason);
  if (found == wanted) return "";
  return concat("Only ", found, " of the ", wanted, " facts asked for can be held out: each other fact ",
                reason);
}

}  // namespace

std::span<const OptionSpec> splitOptions() {
  static constexpr std::array specs{
      OptionSpec::number("valid", 0, 0.9, 0.1,
                         "Share of the facts held out for validation, such as 0.1 for a tenth."),
      OptionSpec::number("test", 0, 0.9, 0.1, "Share of the facts held out for testing."),
      OptionSpec::integer("seed", 0, UINT32_MAX, 1, "Seed that decides which facts are held out."),
  };
  return specs;
}

Split splitAtRandom(std::span<const Fact> facts, int entityCount, int relationCount, const Options& options) {
  const double heldOutShare = options.number("valid") + options.number("test");
  if (heldOutShare >= 1) {
    fail(ErrorCode::InvalidOption, "The valid and test shares add up to ", heldOutShare,
         ", which leaves nothing to train on.");
  }
  const auto factsFor = [&](const char* share) {
    return static_cast<int>(std::lround(options.number(share) * countOf(facts)));
  };
  const int wanted = factsFor("valid") + factsFor("test");
  const Random random(static_cast<uint64_t>(options.number("seed")), Stream::Split);
  const std::vector<int> spare = spareFacts(facts, entityCount, relationCount, wanted, random);

  Split split;
  std::vector<std::vector<Fact>*> destination(facts.size(), &split.train);
  // A shortfall is shared in proportion.
  const int64_t validCount = int64_t{factsFor("valid")} * countOf(spare) / std::max(wanted, 1);
  for (int i = 0; i < countOf(spare); ++i)
    destination[spare[i]] = i < validCount ? &split.valid : &split.test;
  for (size_t i = 0; i < facts.size(); ++i) destination[i]->push_back(facts[i]);
  if (heldOutShare > 0) split.shortfall = explainShortfall(countOf(facts), wanted, countOf(spare));
  return split;
}

}  // namespace triplelab
