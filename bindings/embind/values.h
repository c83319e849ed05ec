#pragma once

#include <emscripten/val.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/options.h"
#include "graph/knowledge_graph.h"

// Conversions between C++ and JavaScript values. What goes out is always a copy.
namespace triplelab::js {

using emscripten::val;

val toJs(std::string_view text);
val toJs(const OptionValue& value);
inline val toJs(const std::string& text) { return val(text); }
inline val toJs(const char* text) { return val::u8string(text); }
inline val toJs(const val& value) { return value; }
inline val toJs(Part part) { return toJs(nameOf(part)); }
inline val toJs(Side side) { return toJs(side == Side::Head ? "head" : "tail"); }
inline val toJs(bool flag) { return val(flag); }

template <class Number>
  requires std::is_arithmetic_v<Number>
val toJs(Number number) {
  return val(static_cast<double>(number));
}

template <class T>
val toJs(const std::optional<T>& value) {
  return value ? toJs(*value) : val::null();
}

struct Field {
  template <class T>
  Field(const char* name, const T& value) : name(name), value(toJs(value)) {}

  const char* name;
  val value;
};

val record(std::initializer_list<Field> fields, val extended = val::object());

template <class Items, class Convert>
val list(const Items& items, const Convert& convert) {
  val array = val::array();
  int index = 0;
  for (const auto& item : items) array.set(index++, toJs(convert(item)));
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

val labelled(const KnowledgeGraph& graph, const Fact& fact);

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
