#include <array>

#include "analysis/patterns/cell.h"
#include "analysis/patterns/nearness.h"
#include "analysis/patterns/witness.h"
#include "lab_values.h"
#include "rule_values.h"
#include "session.h"

namespace triplelab::js {
namespace {

constexpr std::array kVerdicts{"learned", "assumed", "not learned", "could not fit"};
constexpr std::array<const char*, kRivalKinds> kRivals{"swapped partner",  "loop",     "flipped",
                                                       "half-path",        "converse", "one premise",
                                                       "one sure premise", "premise",  "twin"};

Pattern patternOf(const val& request) { return patternNamed(textOf(request["pattern"], "the pattern")); }

std::shared_ptr<Question> subjectOf(const val& request) {
  const auto graph = isGiven(request["graph"]) ? Graphs::get(request["graph"]) : nullptr;
  const KnowledgeGraph none;
  const KnowledgeGraph& known = graph ? *graph : none;
  const RuleText example{isGiven(request["pattern"]) ? exampleRule(patternOf(request)) : "", {}};
  auto question = std::make_shared<Question>(
      Question{contenderOf(request), optionsOf(request["options"], patternOptions()),
               example.text.empty() ? rulesOf(request["rules"], known.entities(), known.relations())
                                    : RuleSet({&example, 1}, known.entities(), known.relations()),
               0, graph});
  if (question->rules.statements().empty())
    fail(ErrorCode::InvalidOption, "An experiment needs a pattern or a rule.");
  if (graph && question->settings.flag("tangled"))
    fail(ErrorCode::InvalidOption, "Option \"tangled\" is for generated graphs, not for your own.");
  return question;
}

// About the one rule that the request names.
std::shared_ptr<Question> questionOf(const val& request) {
  const auto whole = subjectOf(request);
  const std::array which{OptionSpec::integer("rule", 0, countOf(whole->rules.statements()) - 1, 0, "")};
  return std::make_shared<Question>(whole->about(optionsOf(request["which"], which).integer("rule")));
}

uint64_t seedOf(const Question& question) { return static_cast<uint64_t>(question.settings.number("seed")); }

val toyGraph(const val& request) {
  static constexpr std::array specs{OptionSpec::choice("control", "none shuffled moved twin", "")};
  const auto question = subjectOf(request);
  const Design design = question->designFor({0, countOf(question->rules.statements())}, seedOf(*question));
  const std::array variants{Variant::Main, Variant::Control, Variant::Moved, Variant::Control};
  const auto graph =
      design.graphFor(variants[optionsOf(request["variant"], specs).choice<size_t>("control")]);
  const val rules =
      list(question->rules.statements(), [](const Statement& statement) { return Value(statement.text); });
  return answer(record({{"rules", rules}}, describeGraph(graph)));
}

val summarise(uint64_t seed, const Trial::Outcome& outcome) {
  const Trial::Family* worst = outcome.worst();
  const auto measured = [&](double figure) {
    return outcome.diverged ? std::nullopt : std::optional(figure);
  };
  return record({{"seed", seed},
                 {"verdict", kVerdicts[static_cast<size_t>(outcome.verdict)]},
                 {"diverged", outcome.diverged},
                 {"fit", measured(outcome.fit)},
                 {"auc", worst ? measured(worst->auc) : std::nullopt},
                 {"weakest", worst ? Value(kRivals[static_cast<size_t>(worst->kind)]) : Value(std::nullopt)},
                 {"decisions", measured(outcome.decisions)}});
}

val describeQuestion(const Question& question, const val& into) {
  const Statement& statement = question.rules.statements()[question.statement];
  const bool typed = question.model.applies("score");
  return record(
      {{"model", question.model.value("model")},
       {"score", typed ? Value(question.model.value("score")) : Value(std::nullopt)},
       {"pattern", statement.pattern ? Value(typeOf(*statement.pattern).name) : Value(std::nullopt)},
       {"rule", statement.text}},
      into);
}

val patternCell(const val& request) {
  auto question = questionOf(request);
  auto cell = std::make_shared<Cell>(*question);
  return start(cell, [question, cell] {
    const int seeds = countOf(cell->entries());
    val counts = val::object();
    for (size_t i = 0; i < kVerdicts.size(); ++i)
      counts.set(kVerdicts[i], cell->trialsWith(static_cast<Verdict>(i)));
    return record(
        {{"verdict", kVerdicts[static_cast<size_t>(cell->verdict())]},
         {"passed", cell->passed()},
         {"seeds", seeds},
         {"agrees", cell->agrees()},
         {"counts", counts},
         {"trials", list(cell->entries(),
                         [](const Cell::Entry& entry) { return summarise(entry.seed, entry.outcome); })}},
        describeQuestion(*question, describeTheory(cell->theory())));
  });
}

val describeNearness(const std::optional<Nearness>& nearness) {
  constexpr std::array kKinds{"numbers", "angles", "apart", "inside", "outside"};
  if (!nearness) return val::null();
  return record({{"kind", kKinds[static_cast<size_t>(nearness->kind)]},
                 {"gap", nearness->gap},
                 {"actualName", nearness->actualName},
                 {"wantedName", nearness->wantedName},
                 {"actual", list(nearness->actual)},
                 {"wanted", list(nearness->wanted)},
                 {"weights", list(nearness->weights)}});
}

val describeTrial(const Question& question, const Trial& trial) {
  const Statement& statement = question.rules.statements()[question.statement];
  const Trial::Outcome& outcome = trial.outcome();
  const Run& main = *trial.run(Variant::Main);
  const KnowledgeGraph& graph = main.embedding.graph();
  const Labels labels{graph.entities(), graph.relations()};
  const auto nearness = [&](const Run* run) {
    return describeNearness(run && statement.pattern && !outcome.diverged
                                ? nearnessOf(run->embedding, *statement.pattern, statement.relations)
                                : std::nullopt);
  };
  const auto scored = [&](std::span<const Fact> facts, std::span<const float> scores) {
    const float* score = scores.data();
    return list(facts, [&](const Fact& fact) { return record({{"score", *score++}}, labels.fact(fact)); });
  };
  const Design::Probe* probe = trial.design().probes().data();
  const auto describeProbe = [&](float score) {
    const Design::Probe& one = *probe++;
    return record({{"score", score}, {"premises", scored(one.premises, main.scores(one.premises))}},
                  labels.fact(one.fact));
  };
  const auto family = [&](const Trial::Family& one) {
    return record({{"name", kRivals[static_cast<size_t>(one.kind)]},
                   {"auc", one.auc},
                   {"facts", scored(one.facts, one.scores)}});
  };
  const auto control = [&](const Trial::Control& one) {
    return record({{"name", one.variant == Variant::Control ? "shuffled" : "moved"},
                   {"accepted", one.accepted},
                   {"scores", list(one.probeScores)}});
  };
  return record({{"forbids", trial.design().probes().front().isForbidden},
                 {"threshold", main.threshold()},
                 {"probes", list(outcome.probeScores, describeProbe)},
                 {"families", list(outcome.families, family)},
                 {"controls", list(outcome.controls, control)},
                 {"nearness", nearness(&main)},
                 {"controlNearness", nearness(trial.run(Variant::Control))},
                 {"size", record({{"entities", graph.entities().size()},
                                  {"trueFacts", graph.facts(Part::Train).size()},
                                  {"falseFacts", graph.facts(Part::False).size()},
                                  {"demonstrations", trial.design().demonstrations()},
                                  {"derived", trial.design().derivedFacts()}})},
                 {"options", optionsInEffect(main.embedding.options())}},
                describeQuestion(question, summarise(trial.seed(), outcome)));
}

val patternTrial(const val& request) {
  auto question = questionOf(request);
  auto trial = std::make_shared<Trial>(*question, seedOf(*question));
  return start(trial, [question, trial] { return describeTrial(*question, *trial); });
}

// Fails as a cell would, but at once.
val vetQuestion(const val& request) {
  const auto question = questionOf(request);
  modelFor(question->model);
  question->designFor({question->statement, question->statement + 1}, seedOf(*question));
  return answer(val::undefined());
}

val theory(const val& request) {
  const std::string model = contenderOf(request).text("model");
  const Pattern pattern = patternOf(request);
  const std::optional<Witness> witness = witnessOf(model, pattern);
  val described = val::null();
  if (witness) {
    RuleReport total;
    for (const RuleReport& report : witness->check(pattern)) {
      total.instances += report.instances;
      total.missing += report.instances - report.support();
    }
    described = record({{"rule", exampleRule(pattern)},
                        {"dimension", witness->options.value("dimension")},
                        {"threshold", witness->threshold},
                        {"domain", witness->domain},
                        {"vectors", witness->sketch.entities().size()},
                        {"instances", total.instances},
                        {"counterexamples", total.missing}},
                       describeVectors(witness->sketch, false));
  }
  return answer(record({{"witness", described}}, describeTheory(theoryOf(model, pattern))));
}

val nearness(const val& request) {
  const auto session = Session::of(request);
  session->trainer.requireSound();
  return answer(describeNearness(
      nearnessOf(session->embedding, patternOf(request),
                 idsOf(session->graph().relations(), request["relations"], "the relations"))));
}

}  // namespace

std::span<const Call> patternCalls() {
  static constexpr std::array kCalls{Call{"toyGraph", toyGraph},       Call{"vetQuestion", vetQuestion},
                                     Call{"patternCell", patternCell}, Call{"patternTrial", patternTrial},
                                     Call{"theory", theory},           Call{"nearness", nearness}};
  return kCalls;
}

}  // namespace triplelab::js
