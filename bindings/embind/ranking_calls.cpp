#include <array>

#include "embedding/baselines.h"
#include "embedding/evaluation.h"
#include "metrics/spread.h"
#include "session.h"

namespace triplelab::js {
namespace {

constexpr std::array kTieNames{"realistic", "optimistic", "pessimistic"};

val metrics(const RankAverage& average) {
  const RankMetrics mean = average.mean();
  return record({{"mr", mean.mr},
                 {"mrr", mean.mrr},
                 {"hits1", mean.hits1},
                 {"hits3", mean.hits3},
                 {"hits10", mean.hits10},
                 {"queries", average.queries()}});
}

val describeProtocol(const KnowledgeGraph& graph, const Protocol& protocol) {
  const size_t filteredParts = protocol.filtered ? static_cast<size_t>(protocol.part) + 1 : 0;
  return record({{"part", protocol.part},
                 {"filtered", protocol.filtered},
                 {"filteredWith", list(std::span(kParts).first(filteredParts))},
                 {"ties", kTieNames[static_cast<size_t>(protocol.ties)]},
                 {"entities", graph.entities().size()}});
}

val byQuery(const KnowledgeGraph& graph, const Protocol& protocol, std::span<const QueryRank> ranks) {
  int slot = 0;
  return list(ranks, [&](const QueryRank& rank) {
    const Standing& standing = protocol.standing(rank);
    const Fact fact = graph.facts(protocol.part)[slot / 2];
    return record({{"side", static_cast<Side>(slot++ % 2)},
                   {"rank", standing.rank(protocol.ties)},
                   {"bestRank", standing.rank(Ties::Optimistic)},
                   {"worstRank", standing.rank(Ties::Pessimistic)},
                   {"rawRank", rank.raw.rank(protocol.ties)},
                   {"candidates", standing.rivals + 1}},
                  labelled(graph, fact));
  });
}

// The part, options and level of detail that a request asks for.
struct Assignment {
  Assignment(const KnowledgeGraph& graph, const val& request)
      : protocol(Protocol::of(graph, partNamed(textOf(request["part"], "the part")),
                              optionsOf(request["options"], rankingOptions()))),
        listsQueries(request["byQuery"].isTrue()) {}

  val report(const KnowledgeGraph& graph, std::span<const QueryRank> ranks) const {
    const Evaluation result = evaluate(graph, protocol, ranks);
    val byRelation = val::array();
    for (int relation = 0; relation < graph.relations().size(); ++relation) {
      const RankAverage& average = result.byRelation[relation];
      if (average.queries() == 0) continue;
      append(byRelation, record({{"relation", graph.relations()[relation]}}, metrics(average)));
    }
    val byTies = val::object();
    for (size_t i = 0; i < kTieNames.size(); ++i) byTies.set(kTieNames[i], metrics(result.byTies[i]));
    return record(
        {{"protocol", describeProtocol(graph, protocol)},
         {"tiedQueries", result.tiedQueries},
         {"unseenFacts", result.unseenFacts},
         {"bySide", record({{"head", metrics(result.bySide[0])}, {"tail", metrics(result.bySide[1])}})},
         {"byRelation", byRelation},
         {"byTies", byTies},
         {"byQuery", listsQueries ? byQuery(graph, protocol, ranks) : val::null()},
         {"raw", metrics(result.raw)},
         {"chance", metrics(result.chance)},
         {"frequency", metrics(result.frequency)}},
        metrics(result.overall));
  }

  Protocol protocol;
  bool listsQueries;
};

val evaluateModel(const val& request) {
  auto session = Session::of(request);
  const Assignment assignment(session->graph(), request);
  const Part part = assignment.protocol.part;
  auto ranker =
      std::make_shared<Ranker>(session->graph(), session->soundDecoder(), session->graph().facts(part), part);
  return start(
      {[ranker](const Deadline& deadline) { return ranker->advance(deadline); },
       [session, assignment, ranker] { return assignment.report(session->graph(), ranker->ranks()); },
       [ranker] { return record({{"fraction", ranker->progress()}}); }});
}

val rankScores(const val& request) {
  const KnowledgeGraph& graph = *Graphs::get(request["graph"]);
  const Assignment assignment(graph, request);
  return answer(assignment.report(
      graph, rankByScores(graph, assignment.protocol.part, numbersOf<double>(request["scores"]))));
}

val rankBaseline(const val& request) {
  const KnowledgeGraph& graph = *Graphs::get(request["graph"]);
  const Assignment assignment(graph, request);
  const auto rank = request["byRules"].isTrue() ? rankByRules : rankByFrequency;
  return answer(assignment.report(graph, rank(graph, assignment.protocol.part)));
}

val spread(const val& request) {
  const Spread found(numbersOf<double>(request["values"]));
  return answer(record(
      {{"mean", found.mean}, {"deviation", found.deviation}, {"min", found.lowest}, {"max", found.highest}}));
}

}  // namespace

std::span<const Call> rankingCalls() {
  static constexpr std::array kCalls{Call{"evaluate", evaluateModel}, Call{"rankScores", rankScores},
                                     Call{"rankBaseline", rankBaseline}, Call{"spread", spread}};
  return kCalls;
}

}  // namespace triplelab::js
