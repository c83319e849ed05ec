#include "rule_values.h"

#include <array>

namespace triplelab::js {

RuleSet rulesOf(const val& texts, const Vocabulary& entities, const Vocabulary& relations) {
  std::vector<RuleText> pieces;
  for (const val& piece : itemsOf(texts, "the rules"))
    pieces.push_back(
        {textOf(piece["text"], "the rules"), {piece["line"].as<int>(), piece["column"].as<int>()}});
  return {pieces, entities, relations};
}

val Labels::facts(std::span<const Fact> all) const {
  return list(all, [&](const Fact& one) { return fact(one); });
}

// By way of entries, since a variable could be named __proto__.
val Labels::bindings(std::span<const std::string> variables, const Assignment& assignment) const {
  const Id* entity = assignment.data();
  const auto entry = [&](const std::string& name) {
    return list(std::array<std::string_view, 2>{name, entities[*entity++]});
  };
  return val::global("Object").call<val>("fromEntries", list(variables, entry));
}

val Labels::counterexample(const Rule& rule, const Counterexample& example) const {
  return record({{"kind", example.isContradiction ? "contradiction" : "missing"},
                 {"bindings", bindings(rule.variables, example.assignment)},
                 {"premises", facts(example.premises)},
                 {"forbidden", facts(example.present)},
                 {"wanted", facts(example.absent)}});
}

val Labels::reports(std::span<const Rule> rules, std::span<const RuleReport> found) const {
  constexpr std::array kUses{"derives", "forbids", "check-only"};
  const RuleReport* next = found.data();
  return list(rules, [&](const Rule& rule) {
    const RuleReport& report = *next++;
    return record({{"rule", rule.text},
                   {"use", kUses[static_cast<size_t>(rule.use)]},
                   {"reason", rule.reason ? Value(rule.reason) : Value(std::nullopt)},
                   {"instances", report.instances},
                   {"support", report.support()},
                   {"confidence", report.confidence()},
                   {"missing", report.missing},
                   {"contradictions", report.contradictions},
                   {"counterexamples", list(report.counterexamples, [&](const Counterexample& one) {
                      return counterexample(rule, one);
                    })}});
  });
}

}  // namespace triplelab::js
