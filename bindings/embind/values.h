#pragma once

#include <emscripten/val.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/options.h"
#include "graph/knowledge_graph.h"
#include "learning/early_stopping.h"

// Conversions between C++ and JavaScript values. What goes out is always a copy.
namespace triplelab::js {

using emscripten::val;

// Anything that can go out. It only refers to its content and has nothing to clean up, which keeps the code
// that builds results small.
class Value {
 public:
  Value(const val& value) : content_(&value) {}
  Value(std::string_view text) : content_(text) {}
  Value(const std::string& text) : content_(std::string_view(text)) {}
  Value(const char* text) : content_(std::string_view(text)) {}
  Value(Part part) : content_(nameOf(part)) {}
  Value(Side side) : Value(side == Side::Head ? "head" : "tail") {}
  Value(Stop stop) : Value(stop == Stop::Epochs ? "epochs" : "patience") {}
  Value(bool flag) : content_(flag) {}
  Value(std::nullopt_t /*null*/) {}
  Value(const OptionValue& value);
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Value(Number number) : content_(static_cast<double>(number)) {}
  template <class T>
  Value(const std::optional<T>& value) : Value(value ? Value(*value) : Value(std::nullopt)) {}

  friend val toJs(const Value& value);

 private:
  std::variant<std::monostate, bool, double, std::string_view, const val*> content_;
};

val toJs(const Value& value);

struct Field {
  const char* name;
  Value value;
};

val record(std::initializer_list<Field> fields);
val record(std::initializer_list<Field> fields, val extended);
void append(const val& array, const Value& item);

template <class Items, class Convert>
val list(const Items& items, const Convert& convert) {
  val array = val::array();
  for (const auto& item : items) append(array, convert(item));
  return array;
}

template <class Items>
val list(const Items& items) {
  return list(items, std::identity());
}

template <class T>
val typedArray(std::span<const T> numbers) {
  return val(emscripten::typed_memory_view(numbers.size(), numbers.data())).call<val>("slice");
}

val optionsInEffect(const Options& options);
val describeLoad(const LoadReport& report);

val labelled(const Vocabulary& entities, const Vocabulary& relations, const Fact& fact);
inline val labelled(const KnowledgeGraph& graph, const Fact& fact) {
  return labelled(graph.entities(), graph.relations(), fact);
}

inline bool isGiven(const val& value) { return !value.isUndefined() && !value.isNull(); }

// These fail with a clear error, where embind would throw past the C++ destructors.
std::string textOf(const val& value, std::string_view what);
std::vector<val> itemsOf(const val& value, std::string_view what);
std::vector<std::string> labelsOf(const val& array, std::string_view what);
std::optional<Part> partOf(const val& value);
Fact factOf(const KnowledgeGraph& graph, const val& value);
std::vector<Fact> factsOf(const KnowledgeGraph& graph, const val& array);
std::vector<Id> idsOf(const Vocabulary& vocabulary, const val& array, std::string_view what);
Options optionsOf(const val& given, std::span<const OptionSpec> specs);

// From a typed array that the library made.
template <class T>
std::vector<T> numbersOf(const val& array) {
  return emscripten::convertJSArrayToNumberVector<T>(array);
}

}  // namespace triplelab::js
