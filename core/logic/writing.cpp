#include "logic/writing.h"

namespace triplelab {
namespace {

using Kind = Sentence::Kind;

std::string writeComparison(const Sentence& equality, const char* sign, const NameWriter& write) {
  const std::string left = write(equality.names[0], false);
  return concat(left, sign, write(equality.names[1], false));
}

std::string writePart(const Sentence& part, Kind whole, const NameWriter& write) {
  const bool isLoose = part.kind == Kind::Or || (part.kind == Kind::And && whole != Kind::Or);
  const std::string text = writeSentence(part, write);
  return isLoose ? concat("(", text, ")") : text;
}

}  // namespace

std::string writeEntity(std::string_view label) {
  std::string text = "\"";
  for (const char c : label) {
    if (c == '"' || c == '\\') text += '\\';
    text += c;
  }
  return text + '"';
}

std::string writeRelation(std::string_view label) {
  Scanner scanner(label);
  const bool isKeyword = Scanner(label).acceptOneOf("not and or iff implies forall exists");
  scanner.accept("/");
  while (!scanner.word().empty() && scanner.acceptOneOf("./ / . - :")) {
  }
  return scanner.atEnd() && !isKeyword && !label.starts_with("\xEF") ? std::string(label)
                                                                     : writeEntity(label);
}

std::string writeVariable(std::string_view name, const Vocabulary& entities) {
  return concat(looksLikeVariable(name) && !entities.find(name) ? "" : "?", name);
}

std::string writeSentence(const Sentence& sentence, const NameWriter& write) {
  if (sentence.kind == Kind::False) return "⊥";
  if (sentence.kind == Kind::Equality) return writeComparison(sentence, " = ", write);
  if (sentence.kind == Kind::Atom) {
    const std::string relation = write(sentence.names[2], true);
    return concat(relation, "(", writeComparison(sentence, ", ", write), ")");
  }
  if (sentence.kind == Kind::Not) {
    const Sentence& inner = sentence.parts.front();
    if (inner.kind == Kind::Equality) return writeComparison(inner, " ≠ ", write);
    return concat("¬", writePart(inner, Kind::Not, write));
  }
  std::string text;
  for (const Sentence& part : sentence.parts) {
    if (!text.empty()) text += sentence.kind == Kind::And ? " ∧ " : " ∨ ";
    text += writePart(part, sentence.kind, write);
  }
  return text;
}

}  // namespace triplelab
