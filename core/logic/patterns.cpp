#include "logic/patterns.h"

#include "base/error.h"
#include "logic/writing.h"

namespace triplelab {

Pattern patternNamed(std::string_view name) {
  std::vector<std::string> names;
  for (const PatternType& type : kPatterns) {
    if (type.name == name) return type.pattern;
    names.emplace_back(type.name);
  }
  fail(ErrorCode::InvalidOption, "A pattern is ", listAlternatives(names), ", not ", quote(name), ".");
}

std::string patternRule(Pattern pattern, std::span<const std::string_view> relations,
                        const Vocabulary& entities) {
  std::string text;
  for (const char& c : typeOf(pattern).shape) {
    if (c >= '1' && c <= '3') {
      text += writeRelation(relations[c - '1']);
    } else if (c >= 'x' && c <= 'z') {
      text += writeVariable({&c, 1}, entities);
    } else {
      text += c;
    }
  }
  return text;
}

std::string exampleRule(Pattern pattern) {
  return patternRule(pattern, typeOf(pattern).example, Vocabulary("entity"));
}

}  // namespace triplelab
