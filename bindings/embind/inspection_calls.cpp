#include <array>

#include "embedding/batch_view.h"
#include "embedding/fact_scorer.h"
#include "embedding/prediction.h"
#include "session.h"

namespace triplelab::js {
namespace {

val score(const val& request) {
  const auto session = Session::of(request);
  auto scorer =
      std::make_shared<FactScorer>(session->soundDecoder(), factsOf(session->graph(), request["facts"]));
  return start(scorer, [session, scorer] { return list(scorer->scores()); });
}

Query queryOf(const KnowledgeGraph& graph, const val& request) {
  if (isGiven(request["head"]) == isGiven(request["tail"])) {
    fail(ErrorCode::InvalidOption, "Give a head to predict tails, or a tail to predict heads, but not both.");
  }
  const Side side = isGiven(request["head"]) ? Side::Tail : Side::Head;
  return {graph.entities().idOf(textOf(request[side == Side::Tail ? "head" : "tail"], "the entity")),
          graph.relations().idOf(textOf(request["relation"], "the relation")), side};
}

val predictAnswers(const val& request) {
  static constexpr std::array specs{OptionSpec::integer("top", 1, kMaxLabels, 10, ""),
                                    OptionSpec::flag("skipTrainingFacts", false, "")};
  const auto session = Session::of(request);
  const KnowledgeGraph& graph = session->graph();
  const Options options = optionsOf(request["options"], specs);
  const auto predictions = predict(graph, session->soundDecoder(), queryOf(graph, request),
                                   options.integer("top"), options.flag("skipTrainingFacts"));
  return answer(list(predictions, [&](const Prediction& one) {
    return record({{"entity", graph.entities()[one.entity]},
                   {"score", one.score},
                   {"rank", one.rank},
                   {"part", one.part}});
  }));
}

val nextBatch(const val& request) {
  static constexpr std::array specs{OptionSpec::integer("maxExamples", 0, 10'000, 8, ""),
                                    OptionSpec::integer("maxNegatives", 0, kMaxLabels, 8, "")};
  const auto session = Session::of(request);
  const KnowledgeGraph& graph = session->graph();
  const Options options = optionsOf(request["options"], specs);
  const BatchView view =
      viewBatch(graph, session->soundDecoder(), session->trainer.feed(), session->embedding.settings().loss,
                session->trainer.step(), options.integer("maxExamples"), options.integer("maxNegatives"));
  const auto scored = [&](const BatchView::Candidate& one) {
    return record({{"entity", graph.entities()[one.entity]}, {"score", one.score}, {"part", one.part}});
  };
  const auto negative = [&](const BatchView::Candidate& one) {
    return record({{"share", one.share}}, scored(one));
  };
  const auto example = [&](const BatchView::Example& one) {
    return record({{"anchor", graph.entities()[one.query.anchor]},
                   {"relation", graph.relations()[one.query.relation]},
                   {"side", one.query.side},
                   {"answers", list(one.answers, scored)},
                   {"negatives", list(one.negatives, negative)},
                   {"negativeCount", one.negativeCount}});
  };
  return answer(record({{"step", session->trainer.stepsTaken() + 1},
                        {"queries", view.queries},
                        {"negatives", view.negatives},
                        {"heldOutNegatives", view.heldOutNegatives},
                        {"trainingNegatives", view.trainingNegatives},
                        {"examples", list(view.examples, example)}}));
}

}  // namespace

std::span<const Call> inspectionCalls() {
  static constexpr std::array kCalls{Call{"score", score}, Call{"predict", predictAnswers},
                                     Call{"nextBatch", nextBatch}};
  return kCalls;
}

}  // namespace triplelab::js
