#include <numeric>

#include "base/error.h"
#include "base/sorted.h"
#include "embedding/feed.h"

namespace triplelab {
namespace {

constexpr int64_t kMostClosedWorldFacts = 100'000'000;

// By their keys.
std::vector<uint64_t> queriesToLabel(const KnowledgeGraph& graph, const Settings& settings) {
  const int64_t entities = graph.entities().size();
  const int64_t possible = entities * entities * graph.relations().size();
  if (settings.closedWorld && possible > kMostClosedWorldFacts) {
    fail(ErrorCode::TooLarge, "Treating unlisted facts as false means training on ", possible,
         " facts; the limit is ", kMostClosedWorldFacts, ".");
  }
  std::vector<uint64_t> queries;
  for (const Side side : {Side::Head, Side::Tail}) {
    // Without reciprocal relations both queries give a fact the same score.
    if (side == Side::Head && !settings.reciprocal) continue;
    for (Id relation = 0; relation < graph.relations().size(); ++relation) {
      std::vector<Id> anchors;
      for (const Part part : {Part::Train, Part::False}) {
        std::vector<Id> listed;
        const Range range = graph.index(part).queriesOf(relation, side);
        for (int i = range.begin; i < range.end; ++i) listed.push_back(graph.index(part).query(i).anchor);
        mergeInto(anchors, listed);
      }
      if (settings.closedWorld) {
        anchors.resize(entities);
        std::iota(anchors.begin(), anchors.end(), 0);
      }
      for (const Id anchor : anchors) queries.push_back(Query{anchor, relation, side}.key());
    }
  }
  return queries;
}

// Nothing is sampled: the training facts are true, and the false ones are those listed or, in a closed world,
// all that are not marked unknown. Together the false facts weigh negativeWeight times as much as the true.
class LabelledFeed final : public Feed {
 public:
  LabelledFeed(const KnowledgeGraph& graph, const Settings& settings)
      : Feed(graph, settings, queriesToLabel(graph, settings)) {
    const auto count = [&](Part part) { return static_cast<double>(graph.facts(part).size()); };
    const double entities = graph.entities().size();
    const double falseFacts = settings.closedWorld ? entities * entities * graph.relations().size() -
                                                         count(Part::Train) - count(Part::Unknown)
                                                   : count(Part::False);
    if (falseFacts == 0) {
      fail(ErrorCode::NoNegative, "No negative exists: labelled training needs a false fact.",
           settings.closedWorld ? "" : " List some, or set closedWorld.");
    }
    weightOfFalseFact_ = static_cast<float>(settings.negativeWeight * count(Part::Train) / falseFacts);
  }

 private:
  void fill(std::vector<uint64_t>& examples, Batch& batch) override {
    sort(examples);
    for (const uint64_t key : examples)
      batch.add(Query::fromKey(key), graph().index(Part::Train).answers(Query::fromKey(key)));
    if (settings().closedWorld) makeAllEntitiesCommon(batch);
  }

  float addNegatives(const Batch& batch, int query, std::vector<Id>& own,
                     std::vector<int>& masked) const override {
    if (settings().closedWorld) {
      const size_t before = masked.size();
      maskNonNegatives(batch, query, masked);
      return weightOfFalseFact_ * static_cast<float>(batch.common.size() - (masked.size() - before));
    }
    const std::span<const Id> stated = graph().index(Part::False).answers(batch.queries[query]);
    own.insert(own.end(), stated.begin(), stated.end());
    return weightOfFalseFact_ * static_cast<float>(stated.size());
  }

  float weightOfFalseFact_ = 0;
};

}  // namespace

std::unique_ptr<Feed> makeLabelledFeed(const KnowledgeGraph& graph, const Settings& settings) {
  return std::make_unique<LabelledFeed>(graph, settings);
}

}  // namespace triplelab
