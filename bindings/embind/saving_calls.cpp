#include <array>

#include "embedding/checkpoint.h"
#include "session.h"

namespace triplelab::js {
namespace {

// Over two Maps: `tensors`, of { dtype, shape, bytes } as safetensors has them, and `numbers`.
class MapArchive final : public Archive {
 public:
  MapArchive(const val& request, bool reads)
      : Archive(reads), tensors_(request["tensors"]), numbers_(request["numbers"]) {}

  void number(const std::string& name, std::optional<double>& value) override {
    if (!reads()) {
      numbers_.call<void>("set", name, toJs(value));
      return;
    }
    const val stored = numbers_.call<val>("get", name);
    if (!stored.isNull() && !stored.isNumber()) reject(quote(name), " is missing");
    value = stored.isNull() ? std::nullopt : std::optional(stored.as<double>());
  }

 private:
  void exchange(const Tensor& tensor) override {
    constexpr std::array kTypeNames{"F32", "F64", "I32"};
    const char* type = kTypeNames[static_cast<size_t>(tensor.type)];
    const size_t size =
        static_cast<size_t>(tensor.rows) * tensor.width * (tensor.type == Type::Float64 ? 8 : 4);
    const std::span<uint8_t> bytes(static_cast<uint8_t*>(tensor.data), size);
    // Empty tensors are left out, since not every reader of the format takes them.
    if (size == 0) return;
    if (!reads()) {
      const val shape = js::list(std::array{tensor.rows, tensor.width});
      tensors_.call<void>("set", tensor.name,
                          record({{"dtype", type}, {"shape", shape}, {"bytes", typedArray<uint8_t>(bytes)}}));
      return;
    }
    const val stored = tensors_.call<val>("get", tensor.name);
    if (!isGiven(stored)) reject("it lacks the tensor ", quote(tensor.name));
    if (stored["dtype"].as<std::string>() != type || storedRows(tensor.name) != tensor.rows ||
        stored["bytes"]["length"].as<size_t>() != size) {
      reject(quote(tensor.name), " should be ", type, " of shape ", tensor.rows, " × ", tensor.width);
    }
    val(emscripten::typed_memory_view(size, bytes.data())).call<void>("set", stored["bytes"]);
  }

  int storedRows(const std::string& name) override {
    const val stored = tensors_.call<val>("get", name);
    return isGiven(stored) ? stored["shape"][0].as<int>() : 0;
  }

  val tensors_;
  val numbers_;
};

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
