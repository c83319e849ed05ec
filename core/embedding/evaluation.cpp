#include "embedding/evaluation.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.h"
#include "embedding/baselines.h"

namespace triplelab {
namespace {

constexpr std::array kSides{Side::Head, Side::Tail};

}  // namespace

std::span<const OptionSpec> rankingOptions() {
  static constexpr std::array specs{
      OptionSpec::flag("filtered", true, "Leave the other known answers out of the candidates."),
      OptionSpec::choice(
          "ties", "realistic optimistic pessimistic",
          "Among equal scores, take the mean of the best and worst rank, the best, or the worst."),
  };
  return specs;
}

void requireFacts(const KnowledgeGraph& graph, Part part, const char* purpose) {
  if (!isTrue(part)) fail(ErrorCode::InvalidOption, "Only train, valid and test facts can be ranked.");
  if (!graph.facts(part).empty()) return;
  std::string notes;
  for (const std::string& note : graph.report().notes) notes += " " + note;
  fail(ErrorCode::NothingToRank, "The graph has no ", nameOf(part), " facts to ", purpose, ".", notes);
}

Protocol Protocol::of(const KnowledgeGraph& graph, Part part, const Options& options) {
  requireFacts(graph, part, "rank");
  return {part, options.flag("filtered"), options.choice<Ties>("ties")};
}

Evaluation evaluate(const KnowledgeGraph& graph, const Protocol& protocol, std::span<const QueryRank> ranks) {
  const std::span<const Fact> facts = graph.facts(protocol.part);
  const std::vector<QueryRank> byFrequency = rankByFrequency(graph, protocol.part);
  Evaluation result;
  result.byRelation.resize(graph.relations().size());
  for (size_t i = 0; i < ranks.size(); ++i) {
    const Standing& standing = protocol.standing(ranks[i]);
    const double rank = standing.rank(protocol.ties);
    result.overall.add(rank);
    result.bySide[i % 2].add(rank);
    result.byRelation[facts[i / 2].relation].add(rank);
    for (const Ties ties : {Ties::Realistic, Ties::Optimistic, Ties::Pessimistic}) {
      result.byTies[static_cast<size_t>(ties)].add(standing.rank(ties));
    }
    result.raw.add(ranks[i].raw.rank(protocol.ties));
    result.chance.addChance(standing.rivals + 1);
    result.frequency.add(protocol.standing(byFrequency[i]).rank(protocol.ties));
    result.tiedQueries += standing.tied > 0 ? 1 : 0;
  }
  for (const Fact& fact : facts) result.unseenFacts += graph.isUnseen(fact) ? 1 : 0;
  return result;
}

std::vector<QueryRank> rankByScores(const KnowledgeGraph& graph, Part part, std::span<const double> scores) {
  const size_t entities = graph.entities().size();
  const uint64_t expected = uint64_t{2} * graph.facts(part).size() * entities;
  if (scores.size() != expected) {
    fail(ErrorCode::InvalidData, "Expected ", expected, " scores, one for each query and entity, but got ",
         scores.size(), ".");
  }
  std::vector<QueryRank> ranks;
  std::vector<Id> known;
  for (const Fact& fact : graph.facts(part)) {
    for (const Side side : kSides) {
      const auto row = scores.subspan(ranks.size() * entities, entities);
      if (!std::ranges::all_of(row, [](double score) { return std::isfinite(score); })) {
        fail(ErrorCode::InvalidData, "A ", side == Side::Head ? "head" : "tail", " score for ",
             graph.describe(fact), " is not a finite number.");
      }
      graph.knownAnswers(fact.query(side), part, known);
      ranks.push_back(rankAmong(row, fact.at(side), known));
    }
  }
  return ranks;
}

}  // namespace triplelab
