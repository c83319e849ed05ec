#include <array>

#include "embedding/checkpoint.h"
#include "map_archive.h"
#include "session.h"

namespace triplelab::js {
namespace {

val writeModel(const val& request) {
  const auto session = Session::of(request);
  MapArchive archive(request, false);
  exchangeModel(archive, session->embedding, session->trainer);
  writeFacts(archive, session->graph());
  return answer(val::undefined());
}

val addSavedFacts(const val& request) {
  MapArchive archive(request, true);
  readFacts(archive, labelsOf(request["entities"], "the entities"),
            labelsOf(request["relations"], "the relations"), *Handles<GraphBuilder>::get(request["builder"]));
  return answer(val::undefined());
}

val readModel(const val& request) {
  auto session = std::make_shared<Session>(Graphs::get(request["graph"]),
                                           optionsOf(request["options"], embeddingOptions()));
  MapArchive archive(request, true);
  exchangeModel(archive, session->embedding, session->trainer);
  return answer(describeSession(session));
}

}  // namespace

std::span<const Call> savingCalls() {
  static constexpr std::array kCalls{Call{"writeModel", writeModel}, Call{"addSavedFacts", addSavedFacts},
                                     Call{"readModel", readModel}};
  return kCalls;
}

}  // namespace triplelab::js
