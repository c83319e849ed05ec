#include <array>
#include <cmath>

#include "gnn_values.h"
#include "map_archive.h"

namespace triplelab::js {
namespace {

using Networks = Handles<GnnSession>;

// With `tensors`, the network is a saved one.
val createNetwork(const val& request) {
  auto session = std::make_shared<GnnSession>(GnnTasks::get(request["split"]),
                                              optionsOf(request["options"], gnn::networkOptions()));
  if (isGiven(request["tensors"])) {
    MapArchive archive(request, true);
    session->trainer.exchange(archive);
  }
  gnn::Network& network = session->network;
  return answer(record({{"handle", Networks::add(session)},
                        {"options", optionsInEffect(network.options())},
                        {"inputColumns", list(network.features().columns(),
                                              [](const Column* column) { return toJs(column->name); })},
                        {"sizes", record({{"inputs", network.features().width()},
                                          {"outputs", network.outputCount()},
                                          {"weights", network.weights().numberCount()}})}}));
}

val writeNetwork(const val& request) {
  MapArchive archive(request, false);
  Networks::get(request["model"])->trainer.exchange(archive);
  return answer(val::undefined());
}

val describeEpoch(const gnn::Trainer& trainer, int epoch) {
  const auto checked = [](double value) { return std::isnan(value) ? std::nullopt : std::optional(value); };
  const gnn::EpochRecord& entry = trainer.history()[epoch - 1];
  return record({{"epoch", epoch},
                 {"loss", entry.loss},
                 {"validationLoss", checked(entry.validationLoss)},
                 {"validationMetric", checked(entry.validationMetric)}});
}

val describeTraining(const gnn::Trainer& trainer) {
  const auto& best = trainer.earlyStopping().best();
  return record({
      {"step", trainer.step()},
      {"epoch", trainer.epoch()},
      {"loss", trainer.epoch() > 0 ? toJs(trainer.history().back().loss) : val::null()},
      {"best", best ? describeEpoch(trainer, best->epoch) : val::null()},
      {"usingBest", trainer.earlyStopping().showingBest()},
      {"finished", trainer.finish()},
      {"divergedAtStep", trainer.divergedAt()},
  });
}

val networkStatus(const val& request) {
  return answer(describeTraining(Networks::get(request["model"])->trainer));
}

val networkHistory(const val& request) {
  static constexpr std::array specs{OptionSpec::integer("afterEpoch", 0, INT32_MAX, 0, "")};
  const gnn::Trainer& trainer = Networks::get(request["model"])->trainer;
  val epochs = val::array();
  for (int epoch = optionsOf(request["options"], specs).integer("afterEpoch"); epoch < trainer.epoch();
       ++epoch)
    append(epochs, describeEpoch(trainer, epoch + 1));
  return answer(epochs);
}

val trainNetwork(const val& request) {
  static constexpr std::array specs{OptionSpec::integer("epochs", 0, 1e6, 0, "")};
  const auto session = Networks::get(request["model"]);
  const Options amount = optionsOf(request["options"], specs);
  std::optional<int> until;
  if (amount.given("epochs")) until = session->trainer.epoch() + amount.integer("epochs");
  const auto report = [session] { return describeTraining(session->trainer); };
  return start(
      {[session, until](const Deadline& deadline) { return session->trainer.advance(until, deadline); },
       report, report});
}

val networkWeights(const val& request) {
  val tensors = val::object();
  for (const auto& [name, table] : Networks::get(request["model"])->network.weights().tables()) {
    record(
        {{name, record({{"width", table->vectors().width}, {"values", typedArray(table->vectors().all())}})}},
        tensors);
  }
  return answer(tensors);
}

val setNetworkWeights(const val& request) {
  const auto session = Networks::get(request["model"]);
  const std::vector<NamedTable> tables = session->network.weights().tables();
  Vocabulary names("tensor");
  for (const NamedTable& named : tables) names.add(named.name);
  std::vector<std::pair<LookupTable*, std::vector<float>>> edits;
  for (const val& change : itemsOf(request["changes"], "the changes")) {
    const std::string name = textOf(change["name"], "a tensor's name");
    const std::optional<Id> id = names.find(name);
    if (!id) {
      fail(ErrorCode::InvalidOption, "The network has no tensor ", quote(name), ". Did you mean ",
           quote(nearestName(name, names.labels()).name), "?");
    }
    const auto& [table, values] = edits.emplace_back(tables[*id].table, numbersOf<float>(change["values"]));
    if (values.size() != table->parameters().values().size() || !allFinite(values))
      fail(ErrorCode::InvalidData, "Expected ", table->parameters().values().size(), " finite numbers for ",
           quote(name), ".");
  }
  if (edits.empty()) return answer(val::undefined());
  session->trainer.prepareForEdit();
  for (const auto& [table, values] : edits) std::ranges::copy(values, table->parameters().values().begin());
  session->network.weights().trainFromThose();
  return answer(val::undefined());
}

}  // namespace

std::span<const Call> networkCalls() {
  static constexpr std::array kCalls{
      Call{"createNetwork", createNetwork},        Call{"writeNetwork", writeNetwork},
      Call{"networkStatus", networkStatus},        Call{"networkHistory", networkHistory},
      Call{"trainNetwork", trainNetwork},          Call{"networkWeights", networkWeights},
      Call{"setNetworkWeights", setNetworkWeights}};
  return kCalls;
}

}  // namespace triplelab::js
