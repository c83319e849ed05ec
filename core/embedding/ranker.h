#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/parallel.h"
#include "embedding/decoder.h"
#include "embedding/ranked_queries.h"
#include "graph/knowledge_graph.h"
#include "kernels/screen.h"
#include "metrics/ranking.h"

namespace triplelab {

// Ranks the head and the tail of some facts among all entities, by counting: no score matrix, no sorting.
// The decoder's vectors must not change meanwhile. Fails with "diverged" if any of them is not finite.
class Ranker : public Job {
 public:
  // Filtering uses the parts from Train up to `lastKnown`.
  Ranker(const KnowledgeGraph& graph, const Decoder& decoder, std::span<const Fact> facts, Part lastKnown);

  bool advance(const Deadline& deadline) override;
  double progress() const;

  // For each fact in turn: its head query, then its tail query.
  const std::vector<QueryRank>& ranks() const { return ranks_; }

 private:
  enum class Stage : uint8_t { Measure, Pack, Prepare, Count, Done };

  // Queries for one side, ready to meet the candidates.
  struct Block {
    Tape tape;
    ConstRows rows;
    std::vector<float> targets;
    std::vector<Screen::QueryTile> tiles;
  };

  bool runStage(const Deadline& deadline);
  void prepare(Block& block, Range queries);
  void count(const Block& block, Range queries, Range candidates);
  void finishRanks();

  int candidateChunks() const { return divideUp(decoder_.entities.count, candidatesPerChunk_); }
  Range candidateRange(int chunk) const {
    return Range::piece(chunk, candidatesPerChunk_, decoder_.entities.count);
  }
  // Blocks are prepared a round at a time, which bounds their memory.
  Range round() const { return Range::piece(round_, countOf(blocks_), countOf(pieces_)); }

  const KnowledgeGraph& graph_;
  Decoder decoder_;
  Part lastKnown_;
  int candidatesPerChunk_;

  RankedQueries asked_;
  // For each query: how its answer fares against all entities, and against the other known answers.
  std::vector<Standing> everyone_;
  std::vector<Standing> known_;

  std::vector<Range> pieces_;
  std::vector<Block> blocks_;
  std::vector<Extent> extents_;
  std::unique_ptr<Screen> screen_;  // Null for a comparison that has none.
  Stage stage_ = Stage::Measure;
  int round_ = 0;
  ParallelLoop loop_;
  std::vector<QueryRank> ranks_;
};

}  // namespace triplelab
