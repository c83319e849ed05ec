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
  const std::vector<std::string> choices = spec.choices();
  if (text && contains(choices, *text)) return;
  reject(spec, value, listAlternatives(choices),
         text ? concat(" Did you mean ", quote(nearestName(*text, choices).name), "?") : "");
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

}  // namespace

std::vector<std::string> OptionSpec::choices() const {
  return splitWords(type == OptionType::Choice ? choiceWords : "");
}

std::vector<std::string> OptionSpec::neededValues() const { return splitWords(neededWords); }

OptionValue OptionSpec::fallback() const {
  if (type == OptionType::Choice) return choices().front();
  if (type == OptionType::Text) return std::string(choiceWords);
  return type == OptionType::Flag ? OptionValue(usual != 0) : OptionValue(usual);
}

Options::Options(std::span<const OptionSpec> specs) : specs_(specs), slots_(specs.size()) {
  for (size_t i = 0; i < specs.size(); ++i) slots_[i].value = specs[i].fallback();
}

size_t Options::indexOf(std::string_view name) const {
  const auto found = std::ranges::find(specs_, name, &OptionSpec::name);
  if (found != specs_.end()) return found - specs_.begin();
  std::vector<std::string> names;
  for (const OptionSpec& known : specs_) names.emplace_back(known.name);
  fail(ErrorCode::InvalidOption, "There is no option ", quote(name), ". Did you mean ",
       quote(nearestName(name, names).name), "?");
}

void Options::set(std::string_view name, OptionValue value) {
  const size_t index = indexOf(name);
  const OptionSpec& declared = specs_[index];
  if (declared.type == OptionType::Choice) {
    checkChoice(declared, value);
  } else if (declared.type == OptionType::Text) {
    if (!std::holds_alternative<std::string>(value)) reject(declared, value, "a text");
  } else if (declared.type != OptionType::Flag) {
    checkNumber(declared, value);
  } else if (!std::holds_alternative<bool>(value)) {
    reject(declared, value, "true or false");
  }
  slots_[index] = {std::move(value), true};
}

void Options::suggestValue(std::string_view name, OptionValue value) {
  if (!given(name)) slots_[indexOf(name)].value = std::move(value);
}

void Options::suggest(std::string_view name, bool value) { suggestValue(name, value); }
void Options::suggest(std::string_view name, double value) { suggestValue(name, value); }
void Options::suggest(std::string_view name, const char* value) { suggestValue(name, std::string(value)); }

bool Options::applies(std::string_view name) const {
  const size_t index = indexOf(name);
  const OptionSpec& declared = specs_[index];
  return !slots_[index].withheld &&
         (declared.needs.empty() || contains(declared.neededValues(), text(declared.needs)));
}

void Options::pin() {
  for (const OptionSpec& declared : specs_) slots_[indexOf(declared.name)].given = applies(declared.name);
}

void Options::requireAllApply() const {
  for (const OptionSpec& declared : specs_) {
    if (!given(declared.name) || applies(declared.name)) continue;
    fail(ErrorCode::InvalidOption, "Option ", quote(declared.name), " has no effect when ", declared.needs,
         " is ", text(declared.needs), ". It needs ", declared.needs, " to be ",
         listAlternatives(declared.neededValues()), ".");
  }
}

bool Options::flag(std::string_view name) const { return std::get<bool>(value(name)); }
double Options::number(std::string_view name) const { return std::get<double>(value(name)); }
const std::string& Options::text(std::string_view name) const { return std::get<std::string>(value(name)); }

int Options::choiceIndex(std::string_view name) const {
  const std::vector<std::string> choices = specs_[indexOf(name)].choices();
  return static_cast<int>(std::ranges::find(choices, text(name)) - choices.begin());
}

}  // namespace triplelab
