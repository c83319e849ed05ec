#pragma once

#include <array>

#include "learning/archive.h"
#include "values.h"

namespace triplelab::js {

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

}  // namespace triplelab::js
