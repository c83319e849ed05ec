#include <array>

#include "embedding/parameter_edit.h"
#include "session.h"

namespace triplelab::js {
namespace {

val chosenOptions(const Options& options) {
  val chosen = val::object();
  for (const OptionSpec& spec : options.specs()) {
    if (options.applies(spec.name)) chosen.set(spec.name, toJs(options.value(spec.name)));
  }
  return chosen;
}

val createEmbedding(const val& request) {
  auto session = std::make_shared<Session>(Handles<const KnowledgeGraph>::get(request["graph"]),
                                           optionsOf(request["options"], embeddingOptions()));
  const auto result = [session] {
    return record({{"handle", Handles<Session>::add(session)},
                   {"options", chosenOptions(session->embedding.options())}});
  };
  return start(
      {[session](const Deadline& deadline) { return session->embedding.advance(deadline); }, result});
}

val statusOf(const Trainer& trainer) {
  const EarlyStopping& stopping = trainer.earlyStopping();
  const auto& best = stopping.best();
  const auto finish = trainer.finish();
  return record({
      {"step", trainer.step()},
      {"epoch", trainer.epoch()},
      {"stepsPerEpoch", trainer.stepsPerEpoch()},
      {"loss", trainer.lastLoss()},
      {"best", best ? record({{"epoch", best->epoch}, {"validationMrr", best->score}}) : val::null()},
      {"usingBest", stopping.showingBest()},
      {"finished", finish ? toJs(*finish == Trainer::Finish::Epochs ? "epochs" : "patience") : val::null()},
      {"divergedAtStep", trainer.divergedAt()},
  });
}

val status(const val& request) { return answer(statusOf(Session::of(request)->trainer)); }

val history(const val& request) {
  static const std::array specs{OptionSpec::integer("afterEpoch", 0, INT32_MAX, 0, "")};
  const std::span<const EpochRecord> epochs = Session::of(request)->trainer.history();
  int epoch = std::min(optionsOf(request["options"], specs).integer("afterEpoch"), countOf(epochs));
  return answer(list(epochs.subspan(epoch), [&](const EpochRecord& entry) {
    return record({{"epoch", ++epoch},
                   {"loss", entry.loss},
                   {"penalty", entry.penalty},
                   {"validationMrr", entry.validationMrr}});
  }));
}

val train(const val& request) {
  static const std::array specs{OptionSpec::integer("epochs", 0, 1e6, 0, ""),
                                OptionSpec::integer("steps", 0, 1e9, 0, "")};
  auto session = Session::of(request);
  const Options amount = optionsOf(request["options"], specs);
  std::optional<int64_t> until;
  if (amount.given("epochs") || amount.given("steps")) {
    until = session->trainer.stepAfter(amount.integer("epochs"), amount.integer("steps"));
  }
  const auto report = [session] { return statusOf(session->trainer); };
  const auto advance = [handle = request["model"].as<int>(), until](const Deadline& deadline) {
    return Handles<Session>::get(handle)->trainer.advance(until, deadline);
  };
  return start({advance, report, report});
}

val parameters(const val& request) {
  constexpr std::array kNumberNames{"real", "complex", "angles"};
  Embedding& embedding = Session::of(request)->embedding;
  val tables = val::object();
  for (const ParameterTable& table : parameterTables(embedding)) {
    const std::span<const float> values(table.rows.data,
                                        static_cast<size_t>(table.rows.count) * table.rows.width);
    tables.set(table.name, record({{"numbers", kNumberNames[static_cast<size_t>(table.numbers)]},
                                   {"width", table.rows.width},
                                   {"values", typedArray(values)}}));
  }
  return answer(tables);
}

val setParameters(const val& request) {
  const auto session = Session::of(request);
  std::vector<ParameterChange> changes;
  for (const val& change : itemsOf(request["changes"], "the changes")) {
    changes.push_back({textOf(change["table"], "the table"), labelsOf(change["labels"], "the labels"),
                       numbersOf<float>(change["values"])});
  }
  editParameters(session->embedding, session->trainer, changes);
  return answer(val::undefined());
}

}  // namespace

std::span<const Call> embeddingCalls() {
  static constexpr std::array kCalls{
      Call{"createEmbedding", createEmbedding},
      Call{"status", status},
      Call{"history", history},
      Call{"train", train},
      Call{"parameters", parameters},
      Call{"setParameters", setParameters},
  };
  return kCalls;
}

}  // namespace triplelab::js
