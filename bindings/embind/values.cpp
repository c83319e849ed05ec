#include "values.h"

#include "base/error.h"

namespace triplelab::js {

Value::Value(const OptionValue& value)
    : Value(std::visit([](const auto& held) { return Value(held); }, value)) {}

val toJs(const Value& value) {
  if (const auto* number = std::get_if<double>(&value.content_)) return val(*number);
  if (const auto* text = std::get_if<std::string_view>(&value.content_)) return val(std::string(*text));
  if (const auto* flag = std::get_if<bool>(&value.content_)) return val(*flag);
  const auto* other = std::get_if<const val*>(&value.content_);
  return other ? **other : val::null();
}

val record(std::initializer_list<Field> fields, val extended) {
  for (const Field& field : fields) extended.set(val::u8string(field.name), toJs(field.value));
  return extended;
}

val record(std::initializer_list<Field> fields) { return record(fields, val::object()); }

void append(const val& array, const Value& item) { array.call<void>("push", toJs(item)); }

val optionsInEffect(const Options& options) {
  val chosen = val::object();
  for (const OptionSpec& spec : options.specs()) {
    if (options.applies(spec.name)) chosen.set(toJs(spec.name), toJs(options.value(spec.name)));
  }
  return chosen;
}

val describeLoad(const LoadReport& report) {
  return record(
      {{"rowsRead", report.rowsRead}, {"rowsRepeated", report.rowsRepeated}, {"notes", list(report.notes)}});
}

val labelled(const Vocabulary& entities, const Vocabulary& relations, const Fact& fact) {
  return record(
      {{"head", entities[fact.head]}, {"relation", relations[fact.relation]}, {"tail", entities[fact.tail]}});
}

std::string textOf(const val& value, std::string_view what) {
  if (!value.isString()) fail(ErrorCode::InvalidOption, "Expected a string as ", what, ".");
  return value.as<std::string>();
}

std::vector<val> itemsOf(const val& value, std::string_view what) {
  if (!isGiven(value)) return {};
  if (!value.isArray()) fail(ErrorCode::InvalidOption, "Expected an array as ", what, ".");
  return emscripten::vecFromJSArray<val>(value);
}

std::vector<std::string> labelsOf(const val& array, std::string_view what) {
  std::vector<std::string> labels;
  for (const val& label : itemsOf(array, what)) labels.push_back(textOf(label, "a label"));
  return labels;
}

std::optional<Part> partOf(const val& value) {
  if (!isGiven(value)) return std::nullopt;
  return partNamed(textOf(value, "the part"));
}

Fact factOf(const KnowledgeGraph& graph, const val& value) {
  if (!isGiven(value)) fail(ErrorCode::InvalidOption, "Expected a fact, with head, relation and tail.");
  const bool isRow = value.isArray();
  const auto label = [&](int column, const char* name) {
    return textOf(isRow ? value[column] : value[name], concat("the ", name));
  };
  return {graph.entities().idOf(label(0, "head")), graph.relations().idOf(label(1, "relation")),
          graph.entities().idOf(label(2, "tail"))};
}

std::vector<Fact> factsOf(const KnowledgeGraph& graph, const val& array) {
  std::vector<Fact> facts;
  for (const val& fact : itemsOf(array, "the facts")) facts.push_back(factOf(graph, fact));
  return facts;
}

std::vector<Id> idsOf(const Vocabulary& vocabulary, const val& array, std::string_view what) {
  std::vector<Id> ids;
  for (const std::string& label : labelsOf(array, what)) ids.push_back(vocabulary.idOf(label));
  return ids;
}

Options optionsOf(const val& given, std::span<const OptionSpec> specs) {
  Options options(specs);
  if (!isGiven(given)) return options;
  if (given.typeOf().as<std::string>() != "object" || given.isArray()) {
    fail(ErrorCode::InvalidOption, "Expected an object as the options.");
  }
  for (const val& key : itemsOf(val::global("Object").call<val>("keys", given), "the options")) {
    const auto name = key.as<std::string>();
    const val value = given[key];
    if (value.isNumber()) {
      options.set(name, value.as<double>());
    } else if (value.isString()) {
      options.set(name, value.as<std::string>());
    } else if (value.isTrue() || value.isFalse()) {
      options.set(name, value.isTrue());
    } else if (!value.isUndefined()) {
      fail(ErrorCode::InvalidOption, "Option ", quote(name), " must be a number, a string, true or false.");
    }
  }
  return options;
}

}  // namespace triplelab::js
