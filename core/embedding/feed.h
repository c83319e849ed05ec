#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "base/radix_sort.h"
#include "base/ragged.h"
#include "base/random.h"
#include "embedding/settings.h"
#include "graph/knowledge_graph.h"

namespace triplelab {

// The queries of one step, sorted by side and relation, each with the true answers that it trains on.
struct Batch {
  int64_t step = 0;
  Random random{0, Stream::Negatives};
  std::vector<Query> queries;
  Ragged<Id> answers;
  std::vector<Id> common;  // Negatives for all the queries, in ascending order.

  void add(const Query& query, std::span<const Id> trueAnswers) {
    queries.push_back(query);
    for (const Id answer : trueAnswers) answers.items.push_back(answer);
    answers.endList();
  }
};

// What some of a batch's queries are scored against.
struct Candidates {
  Ragged<Id> own;      // The answers, and then the query's own negatives.
  Ragged<int> masked;  // Where Batch::common holds no negative of this query, in ascending order.
  std::vector<float> negativeMass;
};

// Decides what each step trains on. It is a function of the seed, the step and the training facts alone.
class Feed {
 public:
  // Fails if the graph has no negative to offer.
  static std::unique_ptr<Feed> make(const KnowledgeGraph& graph, const Settings& settings);

  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;
  virtual ~Feed() = default;

  int stepsPerEpoch() const { return divideUp(countOf(examples_), settings_.batchSize); }
  // About how many own candidates a query has, beyond its answers.
  virtual int ownNegatives() const { return 0; }

  void select(int64_t step, Batch& batch);

  enum class Common : uint8_t { Apart, CopiedToOwn };

  // Threads may ask for different queries at the same time.
  void candidates(const Batch& batch, Range queries, Common common, Candidates& out) const;

 protected:
  // What an example's number stands for is up to the subclass.
  Feed(const KnowledgeGraph& graph, const Settings& settings, std::vector<uint64_t> examples)
      : graph_(graph), settings_(settings), examples_(std::move(examples)) {}

  const KnowledgeGraph& graph() const { return graph_; }
  const Settings& settings() const { return settings_; }

  // Fills the empty batch from this step's share of the examples, which it may change.
  virtual void fill(std::vector<uint64_t>& examples, Batch& batch) = 0;

  template <class KeyOf = std::identity>
  void sort(std::vector<uint64_t>& examples, KeyOf keyOf = {}) {
    radixSort(examples, sortScratch_, keyOf);
  }

  // Appends either own negatives or masked positions for one query. Returns the negatives' total weight.
  virtual float addNegatives(const Batch& batch, int query, std::vector<Id>& own,
                             std::vector<int>& masked) const = 0;

  void makeAllEntitiesCommon(Batch& batch) const;
  // Masks the query's answers and its unknown facts, when all entities are common.
  void maskNonNegatives(const Batch& batch, int query, std::vector<int>& masked) const;

 private:
  const KnowledgeGraph& graph_;
  const Settings& settings_;
  std::vector<uint64_t> examples_;
  std::vector<uint64_t> shuffled_;
  int64_t shuffledEpoch_ = -1;
  std::vector<uint64_t> share_;
  std::vector<uint64_t> sortScratch_;
};

std::unique_ptr<Feed> makeSampledFeed(const KnowledgeGraph& graph, const Settings& settings);
std::unique_ptr<Feed> makeOneVsAllFeed(const KnowledgeGraph& graph, const Settings& settings);
std::unique_ptr<Feed> makeLabelledFeed(const KnowledgeGraph& graph, const Settings& settings);

}  // namespace triplelab
