#include <array>

#include "embedding/continuation.h"
#include "embedding/parameter_edit.h"
#include "session.h"

namespace triplelab::js {
namespace {

val createEmbedding(const val& request) {
  auto session = std::make_shared<Session>(Graphs::get(request["graph"]),
                                           optionsOf(request["options"], embeddingOptions()));
  return start({session, &session->embedding}, [session] { return describeSession(session); });
}

val continueOn(const val& request) {
  auto earlier = Session::of(request);
  earlier->trainer.requireSound();
  Options options = earlier->embedding.options();
  options.pin();
  auto session = std::make_shared<Session>(Graphs::get(request["graph"]), std::move(options));
  return start({session, &session->embedding}, [earlier, session] {
    continueRun(earlier->embedding, earlier->trainer, session->embedding, session->trainer);
    return describeSession(session);
  });
}

val statusOf(const Trainer& trainer) {
  const EarlyStopping& stopping = trainer.earlyStopping();
  const auto& best = stopping.best();
  return record({
      {"step", trainer.stepsTaken()},
      {"epoch", trainer.epoch()},
      {"stepsPerEpoch", trainer.stepsPerEpoch()},
      {"loss", trainer.lastLoss()},
      {"best", best ? record({{"epoch", best->epoch}, {"validationMrr", best->score}}) : val::null()},
      {"usingBest", stopping.showingBest()},
      {"finished", trainer.finish()},
      {"divergedAtStep", trainer.divergedAt()},
  });
}

val status(const val& request) { return answer(statusOf(Session::of(request)->trainer)); }

val history(const val& request) {
  static constexpr std::array specs{OptionSpec::integer("afterEpoch", 0, INT32_MAX, 0, "")};
  const Trainer& trainer = Session::of(request)->trainer;
  const std::span<const EpochRecord> epochs = trainer.history();
  int epoch = std::min(optionsOf(request["options"], specs).integer("afterEpoch"), countOf(epochs));
  return answer(list(epochs.subspan(epoch), [&](const EpochRecord& entry) {
    return record({{"epoch", ++epoch},
                   {"loss", entry.loss},
                   {"penalty", entry.penalty},
                   {"validationMrr", entry.validationMrr},
                   {"stale", epoch <= trainer.staleEpochs()}});
  }));
}

val train(const val& request) {
  static constexpr std::array specs{OptionSpec::integer("epochs", 0, 1e6, 0, ""),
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
  constexpr std::array kNumberNames{"real", "complex", "quaternions", "angles", "direction", "rotations"};
  Embedding& embedding = Session::of(request)->embedding;
  val tables = val::object();
  for (const ParameterTable& table : parameterTables(embedding)) {
    val described = record({{"width", table.rows.width}, {"values", typedArray<float>(table.rows.all())}});
    if (table.layout) {
      const auto field = [](const RowLayout::Field& one) {
        return record({{"name", one.name}, {"width", one.width}});
      };
      record({{"numbers", kNumberNames[static_cast<size_t>(table.layout->numbers)]},
              {"fields", list(table.layout->fields, field)}},
             described);
    }
    tables.set(table.name, described);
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
      Call{"continueOn", continueOn},
      Call{"status", status},
      Call{"history", history},
      Call{"train", train},
      Call{"parameters", parameters},
      Call{"setParameters", setParameters},
  };
  return kCalls;
}

}  // namespace triplelab::js
