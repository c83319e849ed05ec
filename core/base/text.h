#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace triplelab {

// Something that a message can hold. Messages are joined out of line, which keeps the engine small.
class TextPiece {
 public:
  TextPiece(const char* text) : text_(text) {}
  TextPiece(std::string_view text) : text_(text) {}
  TextPiece(const std::string& text) : text_(text) {}
  template <class Number>
    requires std::is_arithmetic_v<Number>
  TextPiece(Number number) : number_(static_cast<double>(number)) {}

  static std::string join(std::initializer_list<TextPiece> pieces);

 private:
  std::string_view text_;
  std::optional<double> number_;
};

template <class... Parts>
[[gnu::always_inline]] inline std::string concat(const Parts&... parts) {
  return TextPiece::join({parts...});
}

// A user's text as it appears in a message: in quotes, and cut if it is long.
std::string quote(std::string_view text);

// "a, b or c"
std::string listAlternatives(std::span<const std::string> names);

struct NearestName {
  std::string_view name;
  bool isClose = false;
  size_t edits = SIZE_MAX;
};

// The name that takes the fewest edits to reach, ignoring ASCII case. An abbreviation counts as one edit.
NearestName nearestName(std::string_view typed, std::span<const std::string> names);

}  // namespace triplelab
