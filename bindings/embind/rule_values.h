#pragma once

#include "calls.h"
#include "logic/rule_check.h"

namespace triplelab::js {

// From a list of { text, line, column }.
RuleSet rulesOf(const val& texts, const Vocabulary& entities, const Vocabulary& relations);

// Turns ids into labels. Rules can have more relations than their graph.
struct Labels {
  const Vocabulary& entities;
  const Vocabulary& relations;

  val fact(const Fact& one) const { return labelled(entities, relations, one); }
  val facts(std::span<const Fact> all) const;
  val bindings(std::span<const std::string> variables, const Assignment& assignment) const;
  val counterexample(const Rule& rule, const Counterexample& example) const;
  val reports(std::span<const Rule> rules, std::span<const RuleReport> found) const;
};

}  // namespace triplelab::js
