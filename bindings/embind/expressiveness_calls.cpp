#include <array>

#include "analysis/expressiveness/construction.h"
#include "analysis/expressiveness/fit.h"
#include "lab_values.h"
#include "rule_values.h"

namespace triplelab::js {
namespace {

val describeSeparation(const KnowledgeGraph& graph, const Options& model, const Separation& found) {
  const float* score = found.scores.data();
  const auto describe = [&](const Fact& fact) {
    return record({{"score", *score++},
                   {"mark", markOf(graph, fact)},
                   {"wrong", std::ranges::find(found.wrong, fact) != found.wrong.end()}},
                  labelled(graph, fact));
  };
  return record({{"model", model.value("model")},
                 {"separated", found.wrong.empty()},
                 {"wrong", found.wrong.size()},
                 {"threshold", found.threshold},
                 {"gap", found.gap},
                 {"facts", list(everyFact(graph.entities().size(), graph.relations().size()), describe)}},
                describeTheory(fullExpressivenessOf(model.text("model"))));
}

val fit(const val& request) {
  auto graph = Graphs::get(request["graph"]);
  Options model = contenderOf(request);
  auto job = std::make_shared<Fit>(*graph, model, optionsOf(request["options"], fitOptions()));
  return start(job, [graph, model, job] {
    return record({{"tries", job->tries()}}, describeSeparation(*graph, model, job->best()));
  });
}

val constructFit(const val& request) {
  const KnowledgeGraph& graph = *Graphs::get(request["graph"]);
  const Construction built = construct(graph, contenderOf(request).text("model"));
  return answer(record(
      {{"dimension", built.options.value("dimension")}, {"parameters", describeVectors(built.sketch, true)}},
      describeSeparation(graph, built.options, {graph, built.sketch.scores()})));
}

val sketch(const val& request) {
  static constexpr std::array specs{
      OptionSpec::number("threshold", -1e9, 1e9, 0, ""), OptionSpec::integer("dimension", 1, 64, 2, ""),
      OptionSpec::integer("norm", 1, 2, 2, ""), OptionSpec::integer("examples", 0, 1000, 3, "")};
  const Options options = optionsOf(request["options"], specs);
  Options model = contenderOf(request);
  model.set("dimension", options.value("dimension"));
  if (model.applies("norm") || options.given("norm")) model.set("norm", options.value("norm"));
  model.requireAllApply();
  Sketch drawn(model, labelsOf(request["entities"], "the entities"),
               labelsOf(request["relations"], "the relations"));
  if (!drawn.model().shared().tensors().empty())
    fail(ErrorCode::InvalidOption, modelTypeIn(model).title,
         " has shared parameters, which a sketch cannot set.");
  for (Id id = 0; id < drawn.entities().size(); ++id)
    drawn.setEntity(id, numbersOf<float>(request["entityRows"][id]));
  for (Id id = 0; id < drawn.relations().size(); ++id)
    drawn.setRelation(id, numbersOf<float>(request["relationRows"][id]));

  const float usual = drawn.model().comparator().isDistance() ? -1 : 1;
  const float threshold = options.given("threshold") ? options.real("threshold") : usual;
  const RuleSet rules = rulesOf(request["rules"], drawn.entities(), drawn.relations());
  const Labels labels{drawn.entities(), rules.relations()};
  const std::vector<float> scores = drawn.scores();
  const std::vector<bool> accepted = drawn.accepted(threshold);
  size_t i = 0;
  const auto describe = [&](const Fact& fact) {
    const size_t at = i++;
    return record({{"score", scores[at]}, {"accepted", accepted[at]}}, labels.fact(fact));
  };
  return answer(record({{"facts", list(drawn.allFacts(), describe)},
                        {"rules", labels.reports(rules.rules(), drawn.check(rules, threshold,
                                                                            options.integer("examples")))}}));
}

}  // namespace

std::span<const Call> expressivenessCalls() {
  static constexpr std::array kCalls{Call{"fit", fit}, Call{"construct", constructFit},
                                     Call{"sketch", sketch}};
  return kCalls;
}

}  // namespace triplelab::js
