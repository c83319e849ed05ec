#include "base/options.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"

namespace triplelab {
namespace {

std::vector<std::string> splitWords(std::string_view text) {
  std::vector<std::string> words;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find(' ', start), text.size());
    words.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return words;
}

bool contains(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

std::string show(const OptionValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return quote(*text);
  if (const auto* number = std::get_if<double>(&value)) return concat(*number);
  return std::get<bool>(value) ? "true" : "false";
}

[[noreturn]] void reject(const OptionSpec& spec, const OptionValue& value, const std::string& expected,
                         const std::string& advice = "") {
  fail(ErrorCode::InvalidOption, "Option ", quote(spec.name), " must be ", expected, ", not ", show(value),
       ".", advice);
}

void checkChoice(const OptionSpec& spec, const OptionValue& value) {
  const auto* text = std::get_if<std::string>(&value);
  if (text && contains(spec.choices, *text)) return;
  reject(spec, value, listAlternatives(spec.choices),
         text ? concat(" Did you mean ", quote(nearestName(*text, spec.choices).name), "?") : "");
}

void checkNumber(const OptionSpec& spec, const OptionValue& value) {
  const bool whole = spec.type == OptionType::Integer;
  const std::string expected =
      concat(whole ? "a whole number" : "a number", " from ", spec.min, " to ", spec.max);
  const auto* number = std::get_if<double>(&value);
  if (!number || std::isnan(*number)) reject(spec, value, expected);
  const double nearest = std::clamp(whole ? std::round(*number) : *number, spec.min, spec.max);
  if (nearest != *number) reject(spec, value, expected, concat(" The nearest valid value is ", nearest, "."));
}

OptionSpec declare(const char* name, OptionType type, OptionValue fallback, const char* help) {
  OptionSpec spec;
  spec.name = name;
  spec.type = type;
  spec.fallback = std::move(fallback);
  spec.help = help;
  return spec;
}

}  // namespace

OptionSpec OptionSpec::flag(const char* name, bool fallback, const char* help) {
  return declare(name, OptionType::Flag, fallback, help);
}

OptionSpec OptionSpec::number(const char* name, double min, double max, double fallback, const char* help) {
  OptionSpec spec = declare(name, OptionType::Number, fallback, help);
  spec.min = min;
  spec.max = max;
  return spec;
}

OptionSpec OptionSpec::integer(const char* name, double min, double max, double fallback, const char* help) {
  OptionSpec spec = number(name, min, max, fallback, help);
  spec.type = OptionType::Integer;
  return spec;
}

OptionSpec OptionSpec::choice(const char* name, std::string_view choices, const char* help) {
  std::vector<std::string> words = splitWords(choices);
  OptionSpec spec = declare(name, OptionType::Choice, words.front(), help);
  spec.choices = std::move(words);
  return spec;
}

OptionSpec&& OptionSpec::adapts() && {
  adaptive = true;
  return std::move(*this);
}

OptionSpec&& OptionSpec::onlyWith(const char* option, std::string_view values) && {
  needs = option;
  neededValues = splitWords(values);
  return std::move(*this);
}

const OptionSpec& Options::spec(std::string_view name) const {
  const auto found = std::ranges::find(specs_, name, &OptionSpec::name);
  if (found != specs_.end()) return *found;
  std::vector<std::string> names;
  for (const OptionSpec& known : specs_) names.push_back(known.name);
  fail(ErrorCode::InvalidOption, "There is no option ", quote(name), ". Did you mean ",
       quote(nearestName(name, names).name), "?");
}

void Options::set(std::string_view name, OptionValue value) {
  const OptionSpec& declared = spec(name);
  if (declared.type == OptionType::Choice) {
    checkChoice(declared, value);
  } else if (declared.type != OptionType::Flag) {
    checkNumber(declared, value);
  } else if (!std::holds_alternative<bool>(value)) {
    reject(declared, value, "true or false");
  }
  given_[declared.name] = std::move(value);
}

void Options::suggest(std::string_view name, OptionValue value) {
  suggested_[spec(name).name] = std::move(value);
}

bool Options::applies(std::string_view name) const {
  const OptionSpec& declared = spec(name);
  if (contains(withheld_, name)) return false;
  return declared.needs.empty() || contains(declared.neededValues, text(declared.needs));
}

void Options::pin() {
  for (const OptionSpec& declared : specs_) {
    if (applies(declared.name)) set(declared.name, value(declared.name));
  }
}

void Options::requireAllApply() const {
  for (const auto& [name, ignored] : given_) {
    if (applies(name)) continue;
    const OptionSpec& declared = spec(name);
    fail(ErrorCode::InvalidOption, "Option ", quote(name), " has no effect when ", declared.needs, " is ",
         text(declared.needs), ". It needs ", declared.needs, " to be ",
         listAlternatives(declared.neededValues), ".");
  }
}

const OptionValue& Options::value(std::string_view name) const {
  if (const auto found = given_.find(name); found != given_.end()) return found->second;
  if (const auto found = suggested_.find(name); found != suggested_.end()) return found->second;
  return spec(name).fallback;
}

int Options::choiceIndex(std::string_view name) const {
  const std::vector<std::string>& choices = spec(name).choices;
  return static_cast<int>(std::ranges::find(choices, text(name)) - choices.begin());
}

}  // namespace triplelab
