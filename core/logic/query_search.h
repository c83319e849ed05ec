#pragma once

#include <ankerl/unordered_dense.h>

#include <optional>
#include <string>
#include <vector>

#include "logic/join.h"

namespace triplelab {

// Finds the different answers to a query.
class QuerySearch : public Job {
 public:
  struct Answer {
    Assignment assignment;
    // One set of facts that makes it an answer.
    std::vector<Fact> facts;
  };

  // Keeps the first `listed` answers, and counts all.
  QuerySearch(Evidence& evidence, const ConjunctiveQuery& query, int listed);

  bool advance(const Deadline& deadline) override;
  int64_t count() const { return count_; }
  const std::vector<Answer>& answers() const { return answers_; }

 private:
  bool isNew(const Assignment& assignment);

  Evidence& evidence_;
  const ConjunctiveQuery& query_;
  int listed_;
  Solutions solutions_;
  // Only hidden variables can make an answer come twice.
  ankerl::unordered_dense::set<std::string> seen_;
  int64_t count_ = 0;
  std::vector<Answer> answers_;
};

}  // namespace triplelab
