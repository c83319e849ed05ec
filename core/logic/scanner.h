#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "base/error.h"

namespace triplelab {

struct Place {
  int line = 1;
  int column = 1;
};

// Reads the labels and punctuation of typed text, and knows where it is for the sake of error messages.
// A copy is a bookmark.
class Scanner {
 public:
  // `origin` is where the text starts, if it is a piece of a longer one.
  explicit Scanner(std::string_view text, Place origin = {}) : text_(text), counted_(origin) {
    accept("\xEF\xBB\xBF");
    countedUpTo_ = position_;
  }

  bool atEnd() const { return position_ == text_.size(); }
  // A comment counts as the end.
  bool atLineEnd() const;
  std::string_view rest() const { return text_.substr(position_); }
  std::string_view textSince(const Scanner& start) const {
    return start.rest().substr(0, position_ - start.position_);
  }

  bool accept(std::string_view token);
  // The first that fits of some tokens with spaces between them. A word fits in any case, but only whole.
  bool acceptOneOf(std::string_view tokens);
  void expect(std::string_view token, std::string_view purpose);
  void skip(size_t bytes) { position_ += bytes; }

  // Within a line.
  void skipSpaces();
  // Line ends and comments too.
  void skipBlank();

  bool atQuote() const { return rest().starts_with('"') || rest().starts_with("“"); }
  // A label in quotes, or else the text up to one of `stops` or the line's end, without the spaces around it.
  std::string label(std::string_view stops, std::string_view what);
  // Letters, digits and underscores; perhaps none.
  std::string_view word();

  Place place() const;
  // "Line 3, column 7: "
  std::string where() const;

  template <class... Parts>
  [[noreturn]] void reject(const Parts&... reason) const {
    fail(ErrorCode::InvalidData, where(), reason...);
  }
  [[noreturn]] void unexpected(std::string_view expected) const;

  // Gives this position to the errors of code that knows nothing about text.
  template <class Action>
  auto blame(const Action& action) const {
    try {
      return action();
    } catch (const Error& error) {
      fail(error.code() == ErrorCode::InvalidOption ? ErrorCode::InvalidData : error.code(), where(),
           error.what());
    }
  }

 private:
  bool atLineBreak() const { return atEnd() || text_[position_] == '\n' || text_[position_] == '\r'; }
  bool acceptSpace();
  std::string quotedLabel(std::string_view closer);

  std::string_view text_;
  size_t position_ = 0;
  // Lines are counted only on demand, from where the last count ended.
  mutable Place counted_;
  mutable size_t countedUpTo_ = 0;
};

}  // namespace triplelab
