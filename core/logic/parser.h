#pragma once

#include <optional>
#include <string>

#include "base/job.h"
#include "graph/graph_builder.h"
#include "logic/scanner.h"

namespace triplelab {

// Reads facts written as relation(head, tail) into a builder. A heading such as [test] names the part of the
// facts below it. Errors give the line and column.
class Parser : public Job {
 public:
  Parser(std::string text, GraphBuilder& builder, std::optional<Part> part = std::nullopt)
      : text_(std::move(text)), scanner_(text_), builder_(builder), part_(part) {}

  bool advance(const Deadline& deadline) override;

 private:
  void readHeading();
  void readFact();

  std::string text_;
  Scanner scanner_;
  GraphBuilder& builder_;
  std::optional<Part> part_;
};

}  // namespace triplelab
