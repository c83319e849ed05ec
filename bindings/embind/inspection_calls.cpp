#include <array>

#include "analysis/pca.h"
#include "embedding/batch_view.h"
#include "embedding/prediction.h"
#include "session.h"

namespace triplelab::js {
namespace {

val score(const val& request) {
  const auto session = Session::of(request);
  const Decoder decoder = session->soundDecoder();
  return answer(list(itemsOf(request["facts"], "the facts"),
                     [&](const val& fact) { return decoder.scoreFact(factOf(session->graph(), fact)); }));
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
  static const std::array specs{OptionSpec::integer("top", 1, kMaxLabels, 10, ""),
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
  static const std::array specs{OptionSpec::integer("maxExamples", 0, 10'000, 8, ""),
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
  return answer(record({{"step", session->trainer.step() + 1},
                        {"queries", view.queries},
                        {"negatives", view.negatives},
                        {"heldOutNegatives", view.heldOutNegatives},
                        {"trainingNegatives", view.trainingNegatives},
                        {"examples", list(view.examples, example)}}));
}

val project(const val& request) {
  static const std::array specs{OptionSpec::integer("components", 1, 3, 2, "")};
  auto session = Session::of(request);
  const int components = optionsOf(request["options"], specs).integer("components");
  const std::vector<float> previous = numbersOf<float>(request["previousAxes"]);
  auto pca = std::make_shared<Pca>(session->embedding.decoder().entities, components, previous);
  const auto result = [session, pca] {
    const Projection& projection = pca->result();
    const Decoder decoder = session->embedding.decoder();
    const ConstRows relations = decoder.relations.slice({0, session->graph().relations().size()});
    const bool translates = decoder.model.relationsTranslate();
    return record(
        {{"components", projection.axes.rows().count},
         {"points", typedArray(projection.points.values())},
         {"axes", typedArray(projection.axes.values())},
         {"explained", list(projection.explained)},
         {"translations",
          translates ? typedArray<float>(projection.ofDirections(relations).values()) : val::null()}});
  };
  return start({[pca](const Deadline& deadline) { return pca->advance(deadline); }, result});
}

}  // namespace

std::span<const Call> inspectionCalls() {
  static constexpr std::array kCalls{Call{"score", score}, Call{"predict", predictAnswers},
                                     Call{"nextBatch", nextBatch}, Call{"project", project}};
  return kCalls;
}

}  // namespace triplelab::js
