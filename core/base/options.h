#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace triplelab {

using OptionValue = std::variant<bool, double, std::string>;

enum class OptionType : uint8_t { Flag, Integer, Number, Choice, Text };

// The one declaration of an option. Validation, TypeScript types, flags, form controls and docs derive from
// it.
struct OptionSpec {
  std::string_view name;
  std::string_view help;
  OptionType type = OptionType::Flag;
  double min = 0;
  double max = 0;
  double usual = 0;              // The default of a number or a flag.
  std::string_view choiceWords;  // Or the default of a text.
  // The default follows the graph, the model or other options, and fallback() is only where it starts from.
  bool adaptive = false;
  // The option has an effect only when the choice `needs` has one of the neededValues().
  std::string_view needs;
  std::string_view neededWords;

  static constexpr OptionSpec flag(std::string_view name, bool fallback, std::string_view help) {
    return declare(name, help, OptionType::Flag, 0, 0, fallback ? 1 : 0);
  }
  static constexpr OptionSpec integer(std::string_view name, double min, double max, double fallback,
                                      std::string_view help) {
    return declare(name, help, OptionType::Integer, min, max, fallback);
  }
  static constexpr OptionSpec number(std::string_view name, double min, double max, double fallback,
                                     std::string_view help) {
    return declare(name, help, OptionType::Number, min, max, fallback);
  }
  // Choices are separated by spaces, and the first is the default.
  static constexpr OptionSpec choice(std::string_view name, std::string_view choices, std::string_view help) {
    return {name, kept(help), OptionType::Choice, 0, 0, 0, choices, false, {}, {}};
  }

  static constexpr OptionSpec text(std::string_view name, std::string_view fallback, std::string_view help) {
    return {name, kept(help), OptionType::Text, 0, 0, 0, fallback, false, {}, {}};
  }

  constexpr OptionSpec adapts() const {
    OptionSpec spec = *this;
    spec.adaptive = true;
    return spec;
  }
  constexpr OptionSpec onlyWith(std::string_view option, std::string_view values) const {
    OptionSpec spec = *this;
    spec.needs = option;
    spec.neededWords = values;
    return spec;
  }

  std::vector<std::string> choices() const;
  std::vector<std::string> neededValues() const;
  OptionValue fallback() const;

 private:
  // Only the build reads the help, and from one engine. The other is the smaller without it.
  static constexpr std::string_view kept([[maybe_unused]] std::string_view help) {
#ifdef TRIPLELAB_WITHOUT_HELP
    return "";
#else
    return help;
#endif
  }

  static constexpr OptionSpec declare(std::string_view name, std::string_view help, OptionType type,
                                      double min, double max, double usual) {
    return {name, kept(help), type, min, max, usual, {}, false, {}, {}};
  }
};

// Checked values for a table of options: what the user gave, and defaults for the rest.
class Options {
 public:
  explicit Options(std::span<const OptionSpec> specs);

  // Fails on an unknown name, or on a value of the wrong type or out of range.
  void set(std::string_view name, OptionValue value);
  // Changes the default. What the user gave stands.
  void suggest(std::string_view name, bool value);
  void suggest(std::string_view name, double value);
  void suggest(std::string_view name, const char* value);
  // For an option that has no effect, for a reason that its declaration cannot express.
  void withhold(std::string_view name) { slots_[indexOf(name)].withheld = true; }
  // Counts every option that applies as given, so that no default can change it.
  void pin();
  // Fails if the user gave an option that the other options leave without effect.
  void requireAllApply() const;

  std::span<const OptionSpec> specs() const { return specs_; }
  bool given(std::string_view name) const { return slots_[indexOf(name)].given; }
  bool applies(std::string_view name) const;

  const OptionValue& value(std::string_view name) const { return slots_[indexOf(name)].value; }
  bool flag(std::string_view name) const;
  double number(std::string_view name) const;
  float real(std::string_view name) const { return static_cast<float>(number(name)); }
  int integer(std::string_view name) const { return static_cast<int>(number(name)); }
  const std::string& text(std::string_view name) const;
  bool is(std::string_view name, std::string_view choice) const { return text(name) == choice; }

  // The enum lists its values in the order of the option's choices.
  template <class Enum>
  Enum choice(std::string_view name) const {
    return static_cast<Enum>(choiceIndex(name));
  }

 private:
  struct Slot {
    OptionValue value;
    bool given = false;
    bool withheld = false;
  };

  size_t indexOf(std::string_view name) const;
  int choiceIndex(std::string_view name) const;
  void suggestValue(std::string_view name, OptionValue value);

  std::span<const OptionSpec> specs_;
  std::vector<Slot> slots_;
};

}  // namespace triplelab
