#include "logic/scanner.h"

#include <algorithm>

namespace triplelab {
namespace {

bool isLetter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

// Letters beyond ASCII count, but not the signs of Latin-1 or the blocks that hold the logical symbols.
size_t wordLength(std::string_view text) {
  size_t length = 0;
  for (const char c : text) {
    const bool foreign =
        (c & 0x80) != 0 && c != '\xC2' && c != '\xE2' && !text.substr(length).starts_with("×");
    if (!isLetter(c) && (c < '0' || c > '9') && c != '_' && !foreign) break;
    ++length;
  }
  return length;
}

}  // namespace

bool Scanner::atLineEnd() const {
  return atLineBreak() || text_[position_] == '#' || text_[position_] == '%' || rest().starts_with("//");
}

bool Scanner::accept(std::string_view token) {
  if (!text_.substr(position_).starts_with(token)) return false;
  position_ += token.size();
  return true;
}

bool Scanner::acceptOneOf(std::string_view tokens) {
  if (atEnd()) return false;
  // Every fact is tried against every connective, and nearly always the first byte decides.
  const char next = text_[position_];
  if (!std::ranges::any_of(tokens,
                           [first = isLetter(next) ? next | 0x20 : next](char c) { return c == first; }))
    return false;
  while (!tokens.empty()) {
    const std::string_view token = tokens.substr(0, tokens.find(' '));
    tokens.remove_prefix(std::min(token.size() + 1, tokens.size()));
    if (!isLetter(token.front())) {
      if (accept(token)) return true;
      continue;
    }
    const auto same = [](char typed, char wanted) { return (typed | 0x20) == wanted; };
    if (!std::ranges::equal(rest().substr(0, token.size()), token, same)) continue;
    const std::string_view after = rest().substr(token.size(), 1);
    if (after.find_first_not_of(" \t\r\n(\xC2\xE2") != std::string_view::npos) continue;
    position_ += token.size();
    return true;
  }
  return false;
}

std::string_view Scanner::word() {
  const std::string_view found = rest().substr(0, wordLength(rest()));
  position_ += found.size();
  return found;
}

void Scanner::expect(std::string_view token, std::string_view purpose) {
  skipSpaces();
  if (!accept(token)) unexpected(concat(quote(token), " ", purpose));
}

// Text pasted from slides has no-break, thin and zero-width spaces.
bool Scanner::acceptSpace() {
  if (atEnd()) return false;
  const char next = text_[position_];
  if (next == '\xE2') return accept("\u2009") || accept("\u200B") || accept("\u202F");
  return next == '\xC2' ? accept("\u00A0") : (next == ' ' || next == '\t') && accept({&next, 1});
}

void Scanner::skipSpaces() {
  while (acceptSpace()) {
  }
}

void Scanner::skipBlank() {
  do {
    skipSpaces();
    if (atLineEnd()) {
      while (!atLineBreak()) ++position_;
    }
  } while (accept("\n") || accept("\r"));
}

std::string Scanner::label(std::string_view stops, std::string_view what) {
  skipSpaces();
  if (accept("\"")) return quotedLabel("\"");
  if (accept("“")) return quotedLabel("”");
  const size_t start = position_;
  size_t end = start;
  while (!atLineBreak() && stops.find(text_[position_]) == std::string_view::npos) {
    if (!acceptSpace()) end = ++position_;
  }
  if (end == start) unexpected(what);
  return std::string(text_.substr(start, end - start));
}

std::string Scanner::quotedLabel(std::string_view closer) {
  std::string label;
  while (!accept(closer)) {
    if (accept("\\\"")) {
      label += '"';
    } else if (accept("\\\\")) {
      label += '\\';
    } else if (atLineBreak()) {
      unexpected("a closing quote");
    } else {
      label += text_[position_++];
    }
  }
  return label;
}

Place Scanner::place() const {
  for (; countedUpTo_ < position_; ++countedUpTo_) {
    const char c = text_[countedUpTo_];
    if (c == '\n' || (c == '\r' && !text_.substr(countedUpTo_).starts_with("\r\n"))) {
      counted_ = {counted_.line + 1, 1};
    } else if ((c & 0xC0) != 0x80) {
      ++counted_.column;
    }
  }
  return counted_;
}

std::string Scanner::where() const {
  return concat("Line ", place().line, ", column ", place().column, ": ");
}

void Scanner::unexpected(std::string_view expected) const {
  const std::string found =
      atLineBreak() ? "the end of the line" : quote(rest().substr(0, rest().find_first_of("\r\n")));
  reject("expected ", expected, ", but found ", found, ".");
}

}  // namespace triplelab
