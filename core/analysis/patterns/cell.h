#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "analysis/patterns/theory.h"
#include "analysis/patterns/trial.h"

namespace triplelab {

// One cell of the pattern table: a question's trials, a few at a time on as many threads.
class Cell : public Job {
 public:
  struct Entry {
    uint64_t seed;
    Trial::Outcome outcome;
  };

  explicit Cell(const Question& question) : question_(question) {}

  bool advance(const Deadline& deadline) override;

  const std::vector<Entry>& entries() const { return entries_; }
  int trialsWith(Verdict verdict) const;
  int passed() const { return trialsWith(Verdict::Learned) + trialsWith(Verdict::Assumed); }
  // The commoner verdict of the passes if they are the majority, and otherwise that of the failures.
  Verdict verdict() const;
  Theory theory() const;
  // Empty for a student's own graph too, whose other facts and rules have a say in the result.
  std::optional<bool> agrees() const;

 private:
  const Question& question_;
  std::vector<Entry> entries_;
  std::vector<std::unique_ptr<Trial>> running_;
};

}  // namespace triplelab
