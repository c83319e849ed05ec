#include <array>

#include "embedding/fact_classification.h"
#include "embedding/fact_scorer.h"
#include "session.h"

namespace triplelab::js {
namespace {

val describeConfusion(const Confusion& confusion) {
  return record({{"accuracy", confusion.accuracy()},
                 {"precision", confusion.precision()},
                 {"recall", confusion.recall()},
                 {"f1", confusion.f1()},
                 {"truePositives", confusion.truePositives},
                 {"falsePositives", confusion.falsePositives},
                 {"trueNegatives", confusion.trueNegatives},
                 {"falseNegatives", confusion.falseNegatives}});
}

val describeClassification(const KnowledgeGraph& graph, Part part, const FactClassification::Result& result) {
  val byRelation = val::array();
  for (int relation = 0; relation < graph.relations().size(); ++relation) {
    const FactClassification::RelationResult& one = result.byRelation[relation];
    if (one.confusion.total() == 0) continue;
    append(byRelation, record({{"relation", graph.relations()[relation]},
                               {"threshold", one.threshold},
                               {"hasOwnThreshold", one.hasOwnThreshold}},
                              describeConfusion(one.confusion)));
  }
  const auto origin = [&](Part of) {
    return FactClassification::statesFalseFacts(graph, of) ? "stated" : "drawn";
  };
  return record({{"auc", result.rocAuc},
                 {"averagePrecision", result.averagePrecision},
                 {"commonThreshold", result.commonThreshold},
                 {"byRelation", byRelation},
                 {"protocol", record({{"part", part},
                                      {"falseFacts", origin(part)},
                                      {"validationFalseFacts", origin(Part::Valid)}})}},
                describeConfusion(result.confusion));
}

val classify(const val& request) {
  auto session = Session::of(request);
  const Part part = partNamed(textOf(request["part"], "the part"));
  auto task = std::make_shared<FactClassification>(session->graph(), part,
                                                   optionsOf(request["options"], classificationOptions()));
  auto scorer = std::make_shared<FactScorer>(session->soundDecoder(), task->facts());
  return start(scorer, [session, part, task, scorer] {
    return describeClassification(session->graph(), part, task->judge(scorer->scores()));
  });
}

val averagePrecision(const val& request) {
  auto session = Session::of(request);
  const KnowledgeGraph& graph = session->graph();
  auto task =
      std::make_shared<CandidatePrecision>(graph, partNamed(textOf(request["part"], "the part")),
                                           idsOf(graph.entities(), request["candidates"], "the candidates"));
  auto scorer = std::make_shared<FactScorer>(session->soundDecoder(), task->facts());
  return start(scorer, [session, task, scorer] {
    const ThresholdSweep sweep = task->judge(scorer->scores());
    return record({{"averagePrecision", sweep.averagePrecision()},
                   {"auc", sweep.rocAuc()},
                   {"facts", task->facts().size()},
                   {"trueFacts", task->positives()}});
  });
}

}  // namespace

std::span<const Call> classificationCalls() {
  static constexpr std::array kCalls{Call{"classify", classify}, Call{"averagePrecision", averagePrecision}};
  return kCalls;
}

}  // namespace triplelab::js
