#include "logic/toy_graph.h"

#include <algorithm>

#include "base/random.h"
#include "graph/graph_builder.h"

namespace triplelab {
namespace {

constexpr int kCopies = 24;
constexpr int kMostStatements = 8;

bool mentions(const Clause& clause, const Term& term) {
  return !term.isVariable || std::ranges::any_of(clause, [&](const Literal& literal) {
    return literal.needsFact() && (literal.head == term || literal.tail == term);
  });
}

class Generator {
 public:
  Generator(const RuleSet& rules, bool tangled, uint64_t seed)
      : rules_(rules), tangled_(tangled), random_(seed, Stream::ToyGraph) {
    builder_.declare({}, rules.relations().labels());
  }

  void add(const Statement& statement) {
    const Rule& rule = rules_.rules()[statement.rules.begin];
    const Clause targets = targetsOf(rule);
    for (int copy = 0; copy < kCopies; ++copy) {
      const Clause& premise = rule.premise[copy % rule.premise.size()];
      const Literal& target = targets[copy % targets.size()];
      addCopy(rule, target.negated ? withDecoys(premise, target, countOf(rule.variables)) : premise);
      if (hasConverse(statement, premise, target)) addCopy(rule, {target});
      for (const Clause& partial : partialPremises(premise, target)) addCopy(rule, partial);
    }
  }

  std::shared_ptr<const KnowledgeGraph> finish() {
    builder_.finish();
    return builder_.graph();
  }

 private:
  // Otherwise a model could reject the forbidden fact for no better reason than that its head is never a
  // head of that relation.
  static Clause withDecoys(Clause premise, const Literal& target, int variables) {
    if (std::ranges::find(premise, target.relation, &Literal::relation) != premise.end()) return premise;
    premise.push_back({target.head, target.relation, {variables, true}});
    premise.push_back({{variables + 1, true}, target.relation, target.tail});
    return premise;
  }

  void addCopy(const Rule& rule, const Clause& clause) {
    ++copies_;
    std::vector<std::string> names = rule.variables;
    names.insert(names.end(), {"other-tail", "other-head"});
    std::vector<std::string> labels;
    for (const std::string& name : names) {
      std::string label;
      do {
        label = tangled_ ? concat("e_", 1 + random_.below(2 * kCopies)) : concat(name, "_", copies_);
      } while (std::ranges::find(labels, label) != labels.end());
      labels.push_back(label);
    }
    for (const Literal& literal : clause) {
      if (literal.needsFact())
        builder_.add(labels[literal.head.id], rules_.relations()[literal.relation], labels[literal.tail.id],
                     Part::Train);
    }
  }

  const RuleSet& rules_;
  bool tangled_;
  Random random_;
  GraphBuilder builder_;
  int copies_ = 0;
};

}  // namespace

Clause targetsOf(const Rule& rule) {
  if (rule.use == Rule::Use::CheckOnly)
    fail(ErrorCode::InvalidData, "The rule ", rule.text, " can only be checked. ", rule.reason);
  Clause targets = rule.conclusions();
  for (const Clause& clause : rule.violation) {
    if (rule.use == Rule::Use::Forbids && clause.size() == 1 && clause.front().needsFact())
      targets.emplace_back(clause.front()).negated = true;
  }
  if (targets.empty() || rule.premise.empty())
    fail(ErrorCode::InvalidData, "The rule ", rule.text,
         " concludes no single fact, true or false, that an experiment could hold out. Write it with one, as "
         "in a(x, y) => not b(x, y).");
  return targets;
}

std::vector<Clause> partialPremises(const Clause& premise, const Literal& target) {
  std::vector<Clause> partials;
  for (int i = 0; i < countOf(premise) && !target.negated; ++i) {
    Clause rest = premise;
    rest.erase(rest.begin() + i);
    const auto isPinned = [&](const Literal& literal) {
      return mentions(rest, literal.head) && mentions(rest, literal.tail);
    };
    if (premise[i].isAtom() && isPinned(target) && isPinned(premise[i])) partials.push_back(rest);
  }
  return partials;
}

bool hasConverse(const Statement& statement, const Clause& premise, const Literal& target) {
  return statement.rules.size() == 1 && !target.negated && premise.size() == 1 && premise[0].isAtom() &&
         premise[0].relation != target.relation && mentions({target}, premise[0].head) &&
         mentions({target}, premise[0].tail);
}

std::shared_ptr<const KnowledgeGraph> toyGraph(const RuleSet& rules, bool tangled, uint64_t seed) {
  if (countOf(rules.statements()) > kMostStatements)
    fail(ErrorCode::TooLarge, "A toy graph is made from at most ", kMostStatements, " rules, not ",
         rules.statements().size(), ".");
  Generator generator(rules, tangled, seed);
  for (const Statement& statement : rules.statements()) generator.add(statement);
  return generator.finish();
}

}  // namespace triplelab
