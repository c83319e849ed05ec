#include <array>

#include "logic/closure.h"
#include "logic/miner.h"
#include "logic/query_search.h"
#include "logic/reasoning_options.h"
#include "rule_values.h"

namespace triplelab::js {
namespace {

// What a job on rules refers to.
struct Reasoning {
  Reasoning(const val& request, std::span<const OptionSpec> specs)
      : options(optionsOf(request["options"], specs)),
        graph(Graphs::get(request["graph"])),
        rules(rulesOf(request["rules"], graph->entities(), graph->relations())),
        evidence(graph, lastPartIn(options), rules) {}

  Labels labels() const { return {graph->entities(), rules.relations()}; }

  Options options;
  std::shared_ptr<const KnowledgeGraph> graph;
  RuleSet rules;
  Evidence evidence;
};

val readRules(const val& request) {
  const KnowledgeGraph none;
  const KnowledgeGraph& graph = isGiven(request["graph"]) ? *Graphs::get(request["graph"]) : none;
  const RuleSet rules = rulesOf(request["rules"], graph.entities(), graph.relations());
  return answer(list(rules.statements(), [](const Statement& statement) { return Value(statement.text); }));
}

val checkRules(const val& request) {
  auto on = std::make_shared<Reasoning>(request, kCheckOptions);
  auto check = std::make_shared<RuleCheck>(on->evidence, on->rules.rules(), on->options.integer("examples"));
  return start(check, [on, check] { return on->labels().reports(on->rules.rules(), check->reports()); });
}

val describeClosure(const Reasoning& on, const Closure& closure) {
  const Labels labels = on.labels();
  const auto premise = [&](const Fact& fact) {
    return record({{"step", closure.numberOf(fact)}}, labels.fact(fact));
  };
  const val derived = val::array();
  for (int i = 0; i < closure.proofCount(); ++i) {
    append(derived, record({{"part", on.graph->partOf(closure.derived(i))},
                            {"rule", closure.ruleOf(i).text},
                            {"premises", list(closure.premisesOf(i), premise)}},
                           labels.fact(closure.derived(i))));
  }
  const val contradictions = val::array();
  const val checkOnly = val::array();
  int64_t contradictionCount = 0;
  const RuleReport* report = closure.contradictions().data();
  for (const Rule& rule : on.rules.rules()) {
    if (rule.reason) append(checkOnly, record({{"rule", rule.text}, {"reason", rule.reason}}));
    contradictionCount += report->contradictions;
    for (const Counterexample& example : report++->counterexamples) {
      append(contradictions, record({{"rule", rule.text},
                                     {"premises", list(example.premises, premise)},
                                     {"forbidden", list(example.present, premise)},
                                     {"wanted", list(example.absent, premise)}},
                                    labels.counterexample(rule, example)));
    }
  }
  return record({{"derivedCount", closure.derivedCount()},
                 {"derived", derived},
                 {"contradictionCount", contradictionCount},
                 {"contradictions", contradictions},
                 {"checkOnly", checkOnly}});
}

val close(const val& request) {
  auto on = std::make_shared<Reasoning>(request, kClosureOptions);
  const Options& options = on->options;
  auto closure = std::make_shared<Closure>(
      on->evidence, on->rules.rules(),
      Closure::Limits{options.integer("maxFacts"), options.integer("listed"), options.integer("examples")});
  return start({[closure](const Deadline& deadline) { return closure->advance(deadline); },
                [on, closure] { return describeClosure(*on, *closure); },
                [closure] { return record({{"derivedCount", closure->derivedCount()}}); }});
}

val query(const val& request) {
  auto on = std::make_shared<Reasoning>(request, kQueryOptions);
  auto asked = std::make_shared<ConjunctiveQuery>(
      readQuery(textOf(request["text"], "the query"), on->graph->entities(), on->graph->relations()));
  auto search = std::make_shared<QuerySearch>(on->evidence, *asked, on->options.integer("listed"));
  return start(search, [on, asked, search] {
    const auto variables = std::span(asked->variables).first(asked->asked);
    const auto describe = [&](const QuerySearch::Answer& one) {
      return record({{"bindings", on->labels().bindings(variables, one.assignment)},
                     {"facts", on->labels().facts(one.facts)}});
    };
    return record({{"query", asked->text},
                   {"variables", list(variables)},
                   {"count", search->count()},
                   {"answers", list(search->answers(), describe)}});
  });
}

val describeMined(const KnowledgeGraph& graph, const Miner& miner) {
  const auto describe = [&](const MinedRule& rule) {
    std::vector<std::string_view> relations(typeOf(rule.pattern).relationCount());
    for (size_t i = 0; i < relations.size(); ++i) relations[i] = graph.relations()[rule.relations[i]];
    return record({{"pattern", typeOf(rule.pattern).name},
                   {"rule", patternRule(rule.pattern, relations, graph.entities())},
                   {"relations", list(relations)},
                   {"instances", rule.instances},
                   {"support", rule.support},
                   {"confidence", rule.confidence()}});
  };
  val found = val::object();
  for (const PatternType& type : kPatterns) found.set(toJs(type.name), miner.foundOf(type.pattern));
  return record({{"rules", list(miner.rules(), describe)}, {"found", found}});
}

val mine(const val& request) {
  auto graph = Graphs::get(request["graph"]);
  auto miner = std::make_shared<Miner>(*graph, optionsOf(request["options"], kMiningOptions));
  return start({[miner](const Deadline& deadline) { return miner->advance(deadline); },
                [graph, miner] { return describeMined(*graph, *miner); },
                [miner] { return record({{"fraction", miner->progress()}}); }});
}

}  // namespace

std::span<const Call> ruleCalls() {
  static constexpr std::array kCalls{Call{"readRules", readRules}, Call{"checkRules", checkRules},
                                     Call{"close", close}, Call{"query", query}, Call{"mine", mine}};
  return kCalls;
}

}  // namespace triplelab::js
