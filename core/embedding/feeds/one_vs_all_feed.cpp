#include "base/error.h"
#include "base/radix_sort.h"
#include "embedding/feed.h"

namespace triplelab {
namespace {

// Every entity is a candidate. An example is one side of one fact or, grouped, one query with all its answers.
class OneVsAllFeed final : public Feed {
 public:
  OneVsAllFeed(const KnowledgeGraph& graph, const Settings& settings)
      : Feed(graph, settings,
             settings.groupAnswers ? graph.index(Part::Train).queryCount() : 2 * countOf(graph.facts(Part::Train))) {
    if (graph.entities().size() == 1) fail(ErrorCode::NoNegative, "No negative exists: the graph has one entity.");
  }

 private:
  void fill(std::span<const int> examples, Batch& batch) override {
    makeAllEntitiesCommon(batch);
    const std::span<const Fact> facts = graph().facts(Part::Train);
    keys_.clear();
    for (const int example : examples) {
      keys_.push_back(settings().groupAnswers ? example : facts[example / 2].key(static_cast<Side>(example % 2)));
    }
    radixSort(keys_, scratch_, [](uint64_t key) { return key; });
    if (settings().groupAnswers) {
      const AnswerIndex& train = graph().index(Part::Train);
      for (const uint64_t i : keys_) batch.add(train.query(static_cast<int>(i)), train.answerLists()[static_cast<int>(i)]);
    } else {
      addFacts(batch);
    }
  }

  // Facts of a batch that ask the same query share one softmax, so scoring it once gives the same gradient.
  void addFacts(Batch& batch) const {
    const bool merges = settings().loss.kind == ContrastiveLoss::Kind::CrossEntropy;
    for (size_t i = 0; i < keys_.size(); ++i) {
      const uint64_t query = keys_[i] >> kIdBits;
      batch.answers.items.push_back(static_cast<Id>(keys_[i] & kIdMask));
      if (merges && i + 1 < keys_.size() && keys_[i + 1] >> kIdBits == query) continue;
      batch.queries.push_back(Query::fromKey(query));
      batch.answers.endList();
    }
  }

  float addNegatives(const Batch& batch, int query, std::vector<Id>& /*own*/, std::vector<int>& masked) const override {
    maskNonNegatives(batch, query, masked);
    return settings().negativeWeight * static_cast<float>(batch.answers[query].size());
  }

  std::vector<uint64_t> keys_;
  std::vector<uint64_t> scratch_;
};

}  // namespace

std::unique_ptr<Feed> makeOneVsAllFeed(const KnowledgeGraph& graph, const Settings& settings) {
  return std::make_unique<OneVsAllFeed>(graph, settings);
}

}  // namespace triplelab
