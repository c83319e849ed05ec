#include "logic/scanner.h"

#include "base/error.h"

namespace triplelab {

bool Scanner::accept(std::string_view token) {
  if (!text_.substr(position_).starts_with(token)) return false;
  position_ += token.size();
  return true;
}

void Scanner::expect(std::string_view token, std::string_view purpose) {
  skipSpaces();
  if (!accept(token)) unexpected(concat(quote(token), " ", purpose));
}

// Text pasted from slides has no-break spaces.
bool Scanner::acceptSpace() {
  if (atEnd()) return false;
  const char next = text_[position_];
  return next == '\xC2' ? accept("\u00A0") : (next == ' ' || next == '\t') && accept({&next, 1});
}

void Scanner::skipSpaces() {
  while (acceptSpace()) {
  }
}

void Scanner::skipBlank() {
  do {
    skipSpaces();
    if (accept("#") || accept("%") || accept("//")) {
      while (!atLineEnd()) ++position_;
    }
  } while (accept("\n") || accept("\r"));
}

std::string Scanner::label(std::string_view stops, std::string_view what) {
  skipSpaces();
  if (accept("\"")) return quotedLabel("\"");
  if (accept("“")) return quotedLabel("”");
  const size_t start = position_;
  size_t end = start;
  while (!atLineEnd() && stops.find(text_[position_]) == std::string_view::npos) {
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
    } else if (atLineEnd()) {
      unexpected("a closing quote");
    } else {
      label += text_[position_++];
    }
  }
  return label;
}

std::string Scanner::where() const {
  int line = 1;
  int column = 1;
  for (size_t i = text_.starts_with("\xEF\xBB\xBF") ? 3 : 0; i < position_; ++i) {
    if (text_[i] == '\n' || (text_[i] == '\r' && !text_.substr(i).starts_with("\r\n"))) {
      ++line;
      column = 1;
    } else if ((text_[i] & 0xC0) != 0x80) {
      ++column;
    }
  }
  return concat("Line ", line, ", column ", column, ": ");
}

void Scanner::unexpected(std::string_view expected) const {
  const std::string_view rest = text_.substr(position_);
  const std::string found =
      atLineEnd() ? "the end of the line" : quote(rest.substr(0, rest.find_first_of("\r\n")));
  fail(ErrorCode::InvalidData, where(), "expected ", expected, ", but found ", found, ".");
}

}  // namespace triplelab
