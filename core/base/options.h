#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace triplelab {

using OptionValue = std::variant<bool, double, std::string>;

enum class OptionType : uint8_t { Flag, Integer, Number, Choice };

// The one declaration of an option. Validation, TypeScript types, flags, form controls and docs derive from
// it.
struct OptionSpec {
  std::string name;
  OptionType type = OptionType::Flag;
  double min = 0;
  double max = 0;
  std::vector<std::string> choices;
  OptionValue fallback;
  std::string help;
  // The default follows the graph, the model or other options, and `fallback` is only where it starts from.
  bool adaptive = false;
  // The option has an effect only when the choice `needs` has one of the `neededValues`.
  std::string needs;
  std::vector<std::string> neededValues;

  static OptionSpec flag(const char* name, bool fallback, const char* help);
  static OptionSpec integer(const char* name, double min, double max, double fallback, const char* help);
  static OptionSpec number(const char* name, double min, double max, double fallback, const char* help);
  // Choices are separated by spaces, and the first is the default.
  static OptionSpec choice(const char* name, std::string_view choices, const char* help);

  OptionSpec&& adapts() &&;
  OptionSpec&& onlyWith(const char* option, std::string_view values) &&;
};

// Checked values for a table of options: what the user gave, and defaults for the rest.
class Options {
 public:
  explicit Options(std::span<const OptionSpec> specs) : specs_(specs) {}

  // Fails on an unknown name, or on a value of the wrong type or out of range.
  void set(std::string_view name, OptionValue value);
  // Changes the default. What the user gave stands.
  void suggest(std::string_view name, OptionValue value);
  // For an option that has no effect, for a reason that its declaration cannot express.
  void withhold(std::string_view name) { withheld_.emplace_back(name); }
  // Counts every option that applies as given, so that no default can change it.
  void pin();
  // Fails if the user gave an option that the other options leave without effect.
  void requireAllApply() const;

  std::span<const OptionSpec> specs() const { return specs_; }
  bool given(std::string_view name) const { return given_.contains(name); }
  bool applies(std::string_view name) const;

  const OptionValue& value(std::string_view name) const;
  bool flag(std::string_view name) const { return std::get<bool>(value(name)); }
  double number(std::string_view name) const { return std::get<double>(value(name)); }
  float real(std::string_view name) const { return static_cast<float>(number(name)); }
  int integer(std::string_view name) const { return static_cast<int>(number(name)); }
  const std::string& text(std::string_view name) const { return std::get<std::string>(value(name)); }

  // The enum lists its values in the order of the option's choices.
  template <class Enum>
  Enum choice(std::string_view name) const {
    return static_cast<Enum>(choiceIndex(name));
  }

 private:
  const OptionSpec& spec(std::string_view name) const;
  int choiceIndex(std::string_view name) const;

  std::span<const OptionSpec> specs_;
  std::map<std::string, OptionValue, std::less<>> given_;
  std::map<std::string, OptionValue, std::less<>> suggested_;
  std::vector<std::string> withheld_;
};

}  // namespace triplelab
