#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/job.h"
#include "graph/graph_builder.h"
#include "logic/syntax.h"

namespace triplelab {

// Some rules' text, and where it stood in a longer one.
struct RuleText {
  std::string text;
  Place origin;
};

// Reads facts written as relation(head, tail) into a builder, and sets the rules among them aside: their
// names mean nothing until the graph is whole. A heading such as [test] names the part of the facts below it.
// Errors give the line and column.
class Parser : public Job {
 public:
  Parser(std::string text, GraphBuilder& builder, std::optional<Part> part = std::nullopt)
      : text_(std::move(text)), scanner_(text_), builder_(builder), part_(part) {}

  bool advance(const Deadline& deadline) override;
  const std::vector<RuleText>& rules() const { return rules_; }

 private:
  struct WrittenFact {
    WrittenName relation;
    WrittenName head;
    WrittenName tail;
    bool denied;
  };

  void readHeading();
  bool readFacts();
  void addFacts();
  void readRule();

  std::string text_;
  Scanner scanner_;
  GraphBuilder& builder_;
  std::optional<Part> part_;
  std::vector<WrittenFact> facts_;
  std::vector<RuleText> rules_;
  // After facts that could be the first premises of a rule on the next line.
  std::optional<Scanner> doubtfulComma_;
  bool notedVariables_ = false;
};

}  // namespace triplelab
