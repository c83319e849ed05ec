#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "logic/fact_store.h"

namespace triplelab {

enum class Search : uint8_t { Found, Done, Paused };

// Finds the assignments that satisfy a clause, by following the store's indexes from what is already known.
// A variable that no fact pins down goes through all entities.
class Join {
 public:
  // With a `seed`, each search starts from one fact for that literal of the clause. Fails if there would be
  // too many assignments to try.
  Join(const FactStore& facts, const Clause& clause, int variables, const Literal* seed = nullptr);

  // Starts again, with this fact for the seed.
  void restartFrom(const Fact& fact);
  Search next(Pacer& pacer);
  const Assignment& assignment() const { return assignment_; }

 private:
  struct Step {
    enum class Kind : uint8_t { Test, FindHeads, FindTails, Scan, TryEntities };

    Kind kind;
    Literal literal;
    int cursor = FactStore::kNone;
  };

  void plan(Clause open, int variables, uint32_t known);
  void enter();
  bool take(Step& step);
  bool bind(const Literal& literal, const Fact& fact);

  const FactStore* facts_;
  Literal seed_;
  std::vector<Step> steps_;
  int depth_ = 0;
  Assignment assignment_{};
};

// Each assignment that satisfies a condition, once.
class Solutions {
 public:
  Solutions(const FactStore& facts, const Condition& condition, int variables)
      : facts_(facts), condition_(condition), variables_(variables) {}

  Search next(Pacer& pacer);
  const Assignment& assignment() const { return assignment_; }
  // The first clause that it satisfies.
  const Clause& clause() const { return condition_[clause_]; }

 private:
  const FactStore& facts_;
  const Condition& condition_;
  int variables_;
  size_t clause_ = 0;
  std::optional<Join> join_;
  Assignment assignment_{};
};

}  // namespace triplelab
