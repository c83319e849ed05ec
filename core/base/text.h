#pragma once

#include <concepts>
#include <span>
#include <string>
#include <string_view>

namespace triplelab {

inline std::string toText(std::string_view text) { return std::string(text); }
std::string toText(double number);
template <std::integral T>
std::string toText(T number) {
  return std::to_string(number);
}

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  ((text += toText(parts)), ...);
  return text;
}

// A user's text as it appears in a message: in quotes, and cut if it is long.
std::string quote(std::string_view text);

// "a, b or c"
std::string listAlternatives(std::span<const std::string> names);

// The name that takes the fewest edits to reach, ignoring ASCII case. Empty if there are no names.
std::string_view nearestName(std::string_view typed, std::span<const std::string> names);

}  // namespace triplelab
