#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/answer_index.h"
#include "graph/vocabulary.h"

namespace triplelab {

// The first three hold true facts. False facts are known to be wrong, and training learns from them; the last
// two parts hold such facts out, for classification. Unknown facts must never serve as negatives.
enum class Part : uint8_t { Train, Valid, Test, False, Unknown, ValidFalse, TestFalse };

constexpr std::array kParts{Part::Train,   Part::Valid,      Part::Test,     Part::False,
                            Part::Unknown, Part::ValidFalse, Part::TestFalse};
inline constexpr std::array kTrueParts{Part::Train, Part::Valid, Part::Test};

constexpr bool isTrue(Part part) { return part <= Part::Test; }
constexpr bool isHeldOut(Part part) {
  return part == Part::Valid || part == Part::Test || part > Part::Unknown;
}

std::string_view nameOf(Part part);
// Fails on any other name, naming the nearest.
Part partNamed(std::string_view name);

template <class T>
struct PerPart : std::array<T, kParts.size()> {
  T& operator[](Part part) { return this->data()[static_cast<size_t>(part)]; }
  const T& operator[](Part part) const { return this->data()[static_cast<size_t>(part)]; }
};

struct LoadReport {
  int rowsRead = 0;
  int rowsRepeated = 0;
  std::vector<std::string> notes;
};

// A directed, labelled multigraph with loops, divided into parts. GraphBuilder makes one, and it never
// changes.
class KnowledgeGraph {
 public:
  const Vocabulary& entities() const { return entities_; }
  const Vocabulary& relations() const { return relations_; }
  std::span<const Fact> facts(Part part) const { return facts_[part]; }
  const AnswerIndex& index(Part part) const { return indexes_[part]; }
  const LoadReport& report() const { return report_; }

  // The entity's number of training facts; a loop counts twice.
  int degree(Id entity) const { return degrees_[entity]; }

  // The number of different true facts.
  int trueFactCount() const { return trueFactCount_; }

  // The first part that lists the fact.
  std::optional<Part> partOf(const Fact& fact) const;

  // The query's answers in the parts from Train up to `last`, in ascending order.
  void knownAnswers(const Query& query, Part last, std::vector<Id>& answers) const;

  // Whether the fact has an entity or a relation that no training fact has.
  bool isUnseen(const Fact& fact) const;

  // relation(head, tail)
  std::string describe(const Fact& fact) const;

 private:
  friend class GraphBuilder;

  Vocabulary entities_{"entity"};
  Vocabulary relations_{"relation"};
  PerPart<std::vector<Fact>> facts_;
  PerPart<AnswerIndex> indexes_;
  std::vector<int> degrees_;
  int trueFactCount_ = 0;
  LoadReport report_;
};

}  // namespace triplelab
