#include "base/text.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <numeric>

namespace triplelab {
namespace {

constexpr size_t kLongestShown = 64;

char lowerCase(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

size_t editDistance(std::string_view a, std::string_view b) {
  a = a.substr(0, kLongestShown);
  b = b.substr(0, kLongestShown);
  std::array<size_t, kLongestShown + 1> row{};
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 0; j < b.size(); ++j) {
      const size_t replaced = diagonal + (lowerCase(letter) == lowerCase(b[j]) ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
    }
  }
  return row[b.size()];
}

// As "lr" is of "learningRate": the start of the name, or the initials of its words.
bool abbreviates(std::string_view typed, std::string_view name) {
  std::string initials(name.substr(0, 1));
  for (const char letter : name.substr(1)) {
    if (letter != lowerCase(letter)) initials += letter;
  }
  return typed.size() > 1 &&
         (editDistance(typed, name.substr(0, typed.size())) == 0 || editDistance(typed, initials) == 0);
}

}  // namespace

std::string TextPiece::join(std::initializer_list<TextPiece> pieces) {
  std::string text;
  for (const TextPiece& piece : pieces) {
    text += piece.text_;
    if (!piece.number_) continue;
    std::array<char, 32> digits{};
    text.append(digits.data(), std::snprintf(digits.data(), digits.size(), "%.12g", *piece.number_));
  }
  return text;
}

std::string quote(std::string_view text) {
  if (text.size() <= kLongestShown) return concat("\"", text, "\"");
  size_t end = kLongestShown;
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;  // Never cut inside a UTF-8 character.
  return concat("\"", text.substr(0, end), "…\"");
}

std::string listAlternatives(std::span<const std::string> names) {
  std::string text;
  for (size_t i = 0; i < names.size(); ++i) {
    if (i > 0) text += i + 1 == names.size() ? " or " : ", ";
    text += names[i];
  }
  return text;
}

NearestName nearestName(std::string_view typed, std::span<const std::string> names) {
  NearestName nearest;
  for (const std::string& name : names) {
    const size_t edits = std::min(editDistance(typed, name), abbreviates(typed, name) ? 1 : SIZE_MAX);
    if (edits < nearest.edits) nearest = {name, 2 * edits <= typed.size(), edits};
  }
  return nearest;
}

}  // namespace triplelab
