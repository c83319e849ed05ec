#include <numeric>

#include "base/error.h"
#include "embedding/feed.h"

namespace triplelab {
namespace {

// An example is the key of one side of one fact or, when answers are grouped, the number of a distinct query.
std::vector<uint64_t> listExamples(const KnowledgeGraph& graph, const Settings& settings) {
  std::vector<uint64_t> examples;
  if (settings.groupAnswers) {
    examples.resize(graph.index(Part::Train).queryCount());
    std::iota(examples.begin(), examples.end(), 0);
  } else {
    for (const Fact& fact : graph.facts(Part::Train))
      examples.insert(examples.end(), {fact.key(Side::Head), fact.key(Side::Tail)});
  }
  return examples;
}

// Every entity is a candidate.
class OneVsAllFeed final : public Feed {
 public:
  OneVsAllFeed(const KnowledgeGraph& graph, const Settings& settings)
      : Feed(graph, settings, listExamples(graph, settings)) {
    if (graph.entities().size() == 1)
      fail(ErrorCode::NoNegative, "No negative exists: the graph has one entity.");
  }

 private:
  void fill(std::vector<uint64_t>& examples, Batch& batch) override {
    makeAllEntitiesCommon(batch);
    sort(examples);
    if (settings().groupAnswers) {
      const AnswerIndex& train = graph().index(Part::Train);
      for (const uint64_t i : examples)
        batch.add(train.query(static_cast<int>(i)), train.answerLists()[static_cast<int>(i)]);
    } else {
      addFacts(examples, batch);
    }
  }

  // Facts of a batch that ask the same query share one softmax, so scoring it once gives the same gradient.
  void addFacts(std::span<const uint64_t> keys, Batch& batch) const {
    const bool merges = settings().loss.kind == ContrastiveLoss::Kind::CrossEntropy;
    for (size_t i = 0; i < keys.size(); ++i) {
      const uint64_t query = keys[i] >> kIdBits;
      batch.answers.items.push_back(static_cast<Id>(keys[i] & kIdMask));
      if (merges && i + 1 < keys.size() && keys[i + 1] >> kIdBits == query) continue;
      batch.queries.push_back(Query::fromKey(query));
      batch.answers.endList();
    }
  }

  float addNegatives(const Batch& batch, int query, std::vector<Id>& /*own*/,
                     std::vector<int>& masked) const override {
    maskNonNegatives(batch, query, masked);
    return settings().negativeWeight * static_cast<float>(batch.answers[query].size());
  }
};

}  // namespace

std::unique_ptr<Feed> makeOneVsAllFeed(const KnowledgeGraph& graph, const Settings& settings) {
  return std::make_unique<OneVsAllFeed>(graph, settings);
}

}  // namespace triplelab
