#pragma once

#include <string>
#include <string_view>

namespace triplelab {

// Reads the labels and punctuation of typed text, and knows where it is for the sake of error messages.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) { accept("\xEF\xBB\xBF"); }

  bool atEnd() const { return position_ == text_.size(); }
  bool accept(std::string_view token);
  void expect(std::string_view token, std::string_view purpose);

  // Within a line.
  void skipSpaces();
  // Line ends and comments too.
  void skipBlank();

  // A label in quotes, or else the text up to one of `stops` or the line's end, without the spaces around it.
  std::string label(std::string_view stops, std::string_view what);

  // "Line 3, column 7: "
  std::string where() const;

 private:
  bool atLineEnd() const { return atEnd() || text_[position_] == '\n' || text_[position_] == '\r'; }
  bool acceptSpace();
  std::string quotedLabel(std::string_view closer);
  [[noreturn]] void unexpected(std::string_view expected) const;

  std::string_view text_;
  size_t position_ = 0;
};

}  // namespace triplelab
