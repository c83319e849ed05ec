// The checker, the closure, queries and the miner, against brute force on seeded random graphs and rules.
#include <map>
#include <set>

#include "logic/closure.h"
#include "logic/miner.h"
#include "logic/query_search.h"
#include "logic/reasoning_options.h"
#include "logic_support.h"

namespace triplelab {
namespace {

constexpr int kEntities = 5;
constexpr int kRelations = 3;
constexpr int kRounds = 300;

using Facts = std::set<Fact>;
using Values = std::array<Id, 3>;

enum class Truth : uint8_t { False, Open, True };

// A sentence that keeps its own meaning, apart from the text that the engine reads.
struct Claim {
  std::string text;
  std::set<int> variables;
  // Given what is known of each fact.
  std::function<Truth(const Values&, const std::function<Truth(const Fact&)>&)> value;
};

Truth truthOf(bool holds) { return holds ? Truth::True : Truth::False; }

class RandomClaims {
 public:
  RandomClaims(uint64_t seed, std::vector<int> variables)
      : random_(seed, Stream::Probes), variables_(std::move(variables)) {}

  Claim atom(bool mayCompare = false) {
    const std::array terms{term(), term()};
    const auto relation = static_cast<Id>(random_.below(kRelations));
    const bool compares = mayCompare && random_.below(8) == 0;
    const auto name = [](int term) {
      return term < 3 ? std::string(1, "xyz"[term]) : concat("ent", term - 3);
    };
    Claim made{compares ? concat(name(terms[0]), " != ", name(terms[1]))
                        : concat("rel", relation, "(", name(terms[0]), ",", name(terms[1]), ")"),
               {},
               [=](const Values& values, const auto& known) {
                 const auto entity = [&](int term) { return term < 3 ? values[term] : term - 3; };
                 return compares ? truthOf(entity(terms[0]) != entity(terms[1]))
                                 : known({entity(terms[0]), relation, entity(terms[1])});
               }};
    std::ranges::copy_if(terms, std::inserter(made.variables, made.variables.end()),
                         [](int term) { return term < 3; });
    return made;
  }

  Claim claim(int depth, bool mayNegate) {
    const uint32_t kind = depth == 0 ? 0 : random_.below(mayNegate ? 5 : 4);
    if (kind == 0) return atom(true);
    const Claim a = claim(depth - 1, mayNegate);
    if (kind == 4) {
      return {concat("not (", a.text, ")"), a.variables, [=](const Values& values, const auto& known) {
                return static_cast<Truth>(2 - static_cast<int>(a.value(values, known)));
              }};
    }
    Claim b = claim(depth - 1, mayNegate);
    b.variables.insert(a.variables.begin(), a.variables.end());
    return {concat("(", a.text, kind == 3 ? " or " : " and ", b.text, ")"), b.variables,
            [=](const Values& values, const auto& known) {
              const std::array both{a.value(values, known), b.value(values, known)};
              return kind == 3 ? std::ranges::max(both) : std::ranges::min(both);
            }};
  }

 private:
  int term() {
    return variables_.empty() || random_.below(8) == 0 ? 3 + static_cast<int>(random_.below(kEntities))
                                                       : variables_[random_.below(variables_.size())];
  }

  Random random_;
  std::vector<int> variables_;
};

void forEachAssignment(const std::set<int>& variables, const std::function<void(const Values&)>& visit) {
  for (int i = 0; i < kEntities * kEntities * kEntities; ++i) {
    const Values values{i % kEntities, i / kEntities % kEntities, i / kEntities / kEntities};
    if (std::ranges::all_of(std::array{0, 1, 2},
                            [&](int one) { return variables.contains(one) || values[one] == 0; }))
      visit(values);
  }
}

struct World {
  explicit World(uint64_t seed) {
    GraphBuilder builder;
    builder.declare(std::vector<std::string>{"ent0", "ent1", "ent2", "ent3", "ent4"},
                    std::vector<std::string>{"rel0", "rel1", "rel2"});
    Random random(seed, Stream::Split);
    const uint32_t density = 1 + random.below(5);
    for (const Fact& fact : everyFact(kEntities, kRelations)) {
      const uint32_t drawn = facts.empty() ? 0 : random.below(12);
      if (drawn > density) continue;
      (drawn < density ? facts : denied).insert(fact);
      builder.add(fact, drawn < density ? kParts[drawn % 3] : Part::False);
    }
    builder.finish();
    graph = builder.graph();
  }

  bool holds(const Claim& claim, const Values& values) const {
    return claim.value(values, [&](const Fact& fact) { return truthOf(facts.contains(fact)); }) ==
           Truth::True;
  }

  Facts facts;
  Facts denied;
  Graph graph;
};

std::vector<int> listOf(const std::set<int>& variables) { return {variables.begin(), variables.end()}; }

RuleReport reportByBruteForce(const World& world, const Claim& premise, const Claim& conclusion) {
  RuleReport expected;
  const auto known = [&](const Fact& fact) {
    if (world.facts.contains(fact)) return Truth::True;
    return world.denied.contains(fact) ? Truth::False : Truth::Open;
  };
  forEachAssignment(premise.variables, [&](const Values& values) {
    if (!world.holds(premise, values)) return;
    ++expected.instances;
    if (!world.holds(conclusion, values))
      ++(conclusion.value(values, known) == Truth::False ? expected.contradictions : expected.missing);
  });
  return expected;
}

TEST(Reasoning, TheCheckerAgreesWithBruteForce) {
  int64_t contradictions = 0;
  for (int seed = 0; seed < kRounds; ++seed) {
    const World world(seed);
    const Claim premise = RandomClaims(seed, {0, 1, 2}).claim(3, true);
    const Claim conclusion = RandomClaims(seed + kRounds, listOf(premise.variables)).claim(2, true);
    const RuleReport expected = reportByBruteForce(world, premise, conclusion);

    const RuleSet rules = rulesOn(*world.graph, premise.text + " => " + conclusion.text);
    SCOPED_TRACE(rules.rules()[0].text);
    Evidence evidence(world.graph, Part::Test, rules);
    RuleCheck check(evidence, rules.rules(), 1000);
    for (Pacer pacer(Deadline::never(), 7); !check.run(pacer);) pacer = Pacer(Deadline::never(), 7);
    const RuleReport& report = check.reports()[0];
    EXPECT_EQ(std::tuple(report.instances, report.missing, report.contradictions),
              std::tuple(expected.instances, expected.missing, expected.contradictions));
    EXPECT_EQ(countOf(report.counterexamples), expected.missing + expected.contradictions);
    for (const Counterexample& example : report.counterexamples) {
      for (const Fact& fact : example.present) EXPECT_TRUE(world.facts.contains(fact));
      for (const Fact& fact : example.absent) EXPECT_FALSE(world.facts.contains(fact));
    }
    contradictions += report.contradictions;
  }
  EXPECT_GT(contradictions, 100);
}

// Some assignment makes the rule lead from exactly such facts to this one.
bool follows(const Claim& premise, const Claim& conclusion, std::span<const Fact> from, const Fact& fact) {
  bool found = false;
  forEachAssignment(premise.variables, [&](const Values& values) {
    found |= premise.value(values,
                           [&](const Fact& one) {
                             return truthOf(std::ranges::find(from, one) != from.end());
                           }) == Truth::True &&
             conclusion.value(values, [&](const Fact& one) { return truthOf(one == fact); }) == Truth::True;
  });
  return found;
}

// Applies the first two rules until nothing changes. The third forbids. Returns each one's contradictions.
std::array<int64_t, 3> closeByBruteForce(World& world, std::span<const std::pair<Claim, Claim>> claims) {
  std::array<int64_t, 3> contradictions{};
  const auto conclude = [&](size_t i, const Fact& fact) {
    contradictions[i] += static_cast<int64_t>((i == 2 ? world.facts : world.denied).count(fact));
    if (i < 2) world.facts.insert(fact);
    return Truth::True;
  };
  for (size_t before = 0; std::exchange(before, world.facts.size()) < world.facts.size();) {
    contradictions = {};
    for (size_t i = 0; i < 3; ++i) {
      forEachAssignment(claims[i].first.variables, [&](const Values& values) {
        if (world.holds(claims[i].first, values))
          claims[i].second.value(values, [&](const Fact& fact) { return conclude(i, fact); });
      });
    }
  }
  return contradictions;
}

TEST(Reasoning, TheClosureAgreesWithBruteForceAndItsProofsHold) {
  int derived = 0;
  for (int seed = 0; seed < kRounds; ++seed) {
    World world(seed);
    const Facts stated = world.facts;
    std::vector<std::pair<Claim, Claim>> claims;
    std::string text;
    for (int i = 0; i < 3; ++i) {
      const Claim premise = RandomClaims(3 * seed + i, {0, 1, 2}).claim(2, false);
      claims.emplace_back(premise, RandomClaims(3 * (seed + kRounds) + i, listOf(premise.variables)).atom());
      text += concat(premise.text, i == 2 ? " => not " : " => ", claims.back().second.text, "\n");
    }
    const std::array<int64_t, 3> contradictions = closeByBruteForce(world, claims);

    SCOPED_TRACE(text);
    const RuleSet rules = rulesOn(*world.graph, text);
    Evidence evidence(world.graph, Part::Test, rules);
    Closure closure(evidence, rules.rules(), {.proofs = 1000});
    for (Pacer pacer(Deadline::never(), 5); !closure.run(pacer);) pacer = Pacer(Deadline::never(), 5);
    Facts proved = stated;
    for (int i = 0; i < closure.derivedCount(); ++i) {
      const auto& [premise, conclusion] = claims[&closure.ruleOf(i) - rules.rules().data()];
      EXPECT_TRUE(follows(premise, conclusion, closure.premisesOf(i), closure.derived(i)));
      for (const Fact& fact : closure.premisesOf(i)) EXPECT_TRUE(proved.contains(fact));
      EXPECT_TRUE(proved.insert(closure.derived(i)).second);
    }
    EXPECT_EQ(proved, world.facts);
    for (size_t i = 0; i < 3; ++i) EXPECT_EQ(closure.contradictions()[i].contradictions, contradictions[i]);
    derived += closure.derivedCount();
  }
  EXPECT_GT(derived, 1000);
}

TEST(Reasoning, QueriesAgreeWithBruteForce) {
  for (int seed = 0; seed < kRounds; ++seed) {
    const World world(seed);
    const Claim claim = RandomClaims(seed, {0, 1, 2}).claim(3, true);
    const bool hides = seed % 2 == 1 && claim.variables.contains(2);
    const ConjunctiveQuery query = readQuery((hides ? "exists z: " : "") + claim.text,
                                             world.graph->entities(), world.graph->relations());
    SCOPED_TRACE(query.text);
    std::set<std::vector<Id>> expected;
    forEachAssignment(claim.variables, [&](const Values& values) {
      std::vector<Id> answer(query.asked);
      for (int i = 0; i < query.asked; ++i) answer[i] = values[query.variables[i][0] - 'x'];
      if (world.holds(claim, values)) expected.insert(answer);
    });
    EXPECT_EQ(query.asked, countOf(claim.variables) - (hides ? 1 : 0));

    Evidence evidence(world.graph, Part::Test, kRelations);
    QuerySearch search(evidence, query, 1000);
    finishInSlices(search);
    std::set<std::vector<Id>> found;
    for (const QuerySearch::Answer& answer : search.answers())
      found.emplace(answer.assignment.begin(), answer.assignment.begin() + query.asked);
    EXPECT_EQ(found, expected);
    EXPECT_EQ(search.count(), countOf(expected));
  }
}

TEST(Reasoning, AClosureStopsAtItsLimitAndAHopelessJoinIsRefused) {
  const Graph graph = randomGraph(2000, 1, 4000);
  const auto close = [&](const char* text) {
    const RuleSet rules = rulesOn(*graph, text);
    Evidence evidence(graph, Part::Test, rules);
    Closure(evidence, rules.rules(), {.facts = 10'000}).finish();
  };
  EXPECT_TRUE(
      fails([&] { close("r0(x,y) and r0(z,w) => r0(x,w)"); }, ErrorCode::TooLarge, "more than 10000 facts"));
  EXPECT_TRUE(
      fails([&] { close("x != y and y != z => r0(x,z)"); }, ErrorCode::TooLarge, "must try every entity"));
}

// Of a rule's weaker direction.
std::pair<int64_t, int64_t> countsOf(const Graph& graph, Pattern pattern,
                                     const std::array<Id, 3>& relations) {
  std::array<std::string_view, 3> labels;
  for (size_t i = 0; i < 3; ++i) labels[i] = graph->relations()[relations[i]];
  const RuleSet rules = rulesOn(*graph, patternRule(pattern, labels, graph->entities()));
  Evidence evidence(graph, Part::Test, rules);
  RuleCheck check(evidence, rules.rules(), 0);
  check.finish();
  const RuleReport report = std::ranges::max(check.reports(), {}, &RuleReport::instances);
  return {report.instances, report.support()};
}

TEST(Reasoning, TheMinerCountsAsTheCheckerDoesAndMissesNothing) {
  std::map<Pattern, int> met;
  for (int seed = 0; seed < 30; ++seed) {
    const World world(seed);
    Miner miner(*world.graph, optionsFrom(kMiningOptions, "minConfidence=0.5 minSupport=1"));
    finishInSlices(miner);
    std::set<std::pair<Pattern, std::array<Id, 3>>> mined;
    for (const MinedRule& rule : miner.rules()) {
      EXPECT_EQ(std::pair(rule.instances, rule.support), countsOf(world.graph, rule.pattern, rule.relations))
          << typeOf(rule.pattern).name;
      mined.emplace(rule.pattern, rule.relations);
      ++met[rule.pattern];
    }
    for (int i = 0; i < 27; ++i) {
      const std::array<Id, 3> ids{i % 3, i / 3 % 3, i / 9};
      const auto holds = [&](Pattern pattern, const std::array<Id, 3>& relations) {
        const auto [instances, support] = countsOf(world.graph, pattern, relations);
        return support > 0 && 2 * support >= instances;
      };
      const auto expectIf = [&](Pattern pattern, bool eligible) {
        EXPECT_EQ(mined.contains({pattern, ids}), eligible && holds(pattern, ids)) << typeOf(pattern).name;
      };
      expectIf(Pattern::Symmetry, i < 3);
      expectIf(Pattern::AntiSymmetry, i < 3);
      expectIf(Pattern::Inversion, i < 9 && ids[0] < ids[1]);
      expectIf(Pattern::Hierarchy, i < 9 && ids[0] != ids[1]);
      expectIf(Pattern::Composition, true);
      expectIf(Pattern::Intersection, ids[0] < ids[1] && ids[2] != ids[0] && ids[2] != ids[1] &&
                                          !holds(Pattern::Hierarchy, {ids[0], ids[2]}) &&
                                          !holds(Pattern::Hierarchy, {ids[1], ids[2]}));
    }
  }
  EXPECT_EQ(met.size(), kPatterns.size());
}

}  // namespace
}  // namespace triplelab
