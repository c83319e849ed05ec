#pragma once

#include <vector>

#include "base/parallel.h"
#include "embedding/decoder.h"
#include "embedding/ranked_queries.h"

namespace triplelab {

// One score for each fact. With reciprocal relations a fact's two queries score it differently, and this is
// their mean. The decoder's vectors must not change meanwhile.
class FactScorer : public Job {
 public:
  FactScorer(const Decoder& decoder, std::span<const Fact> facts);

  bool advance(const Deadline& deadline) override;
  const std::vector<float>& scores() const { return scores_; }

 private:
  void score(Range queries);

  Decoder decoder_;
  RankedQueries asked_;
  std::vector<Range> pieces_;
  std::vector<float> bySlot_;
  std::vector<float> scores_;
  ParallelLoop loop_;
};

// For few enough facts to score at once.
inline std::vector<float> scoreFacts(const Decoder& decoder, std::span<const Fact> facts) {
  FactScorer scorer(decoder, facts);
  scorer.finish();
  return scorer.scores();
}

}  // namespace triplelab
