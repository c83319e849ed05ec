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
  const int64_t met =
      settings.closedWorldSample > 0 ? possible / entities * settings.closedWorldSample : possible;
  if (settings.closedWorld && met > kMostClosedWorldFacts) {
    fail(ErrorCode::TooLarge, "Treating unlisted facts as false means training on ", met,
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

// The training facts are true, and the false ones are those listed or, in a closed world, all that are not
// marked unknown. Together the false facts that an epoch meets weigh negativeWeight times as much as the
// true.
class LabelledFeed final : public Feed {
 public:
  LabelledFeed(const KnowledgeGraph& graph, const Settings& settings)
      : Feed(graph, settings, queriesToLabel(graph, settings)) {
    const auto count = [&](Part part) { return static_cast<double>(graph.facts(part).size()); };
    const double entities = graph.entities().size();
    double falseFacts = count(Part::False);
    if (settings.closedWorld) {
      const double queries = entities * graph.relations().size();
      const double all = queries * entities - count(Part::Train) - count(Part::Unknown);
      falseFacts = meetsAll() || all == 0 ? all : falseFacts + queries * settings.closedWorldSample;
    }
    if (falseFacts == 0) {
      fail(ErrorCode::NoNegative, "No negative exists: labelled training needs a false fact.",
           settings.closedWorld ? "" : " List some, or set closedWorld.");
    }
    weightOfFalseFact_ = static_cast<float>(settings.negativeWeight * count(Part::Train) / falseFacts);
  }

  int ownNegatives() const override { return settings().closedWorldSample; }

 private:
  bool meetsAll() const { return settings().closedWorld && settings().closedWorldSample == 0; }

  void fill(std::vector<uint64_t>& examples, Batch& batch) override {
    sort(examples);
    for (const uint64_t key : examples)
      batch.add(Query::fromKey(key), graph().index(Part::Train).answers(Query::fromKey(key)));
    if (meetsAll()) makeAllEntitiesCommon(batch);
  }

  float addNegatives(const Batch& batch, int query, std::vector<Id>& own,
                     std::vector<int>& masked) const override {
    if (meetsAll()) {
      const size_t before = masked.size();
      maskNonNegatives(batch, query, masked);
      return weightOfFalseFact_ * static_cast<float>(batch.common.size() - (masked.size() - before));
    }
    const size_t before = own.size();
    for (const Id stated : graph().index(Part::False).answers(batch.queries[query])) own.push_back(stated);
    if (settings().closedWorld) drawUnlisted(batch, query, own);
    return weightOfFalseFact_ * static_cast<float>(own.size() - before);
  }

  // A draw that is true or unknown is dropped.
  void drawUnlisted(const Batch& batch, int query, std::vector<Id>& own) const {
    const std::span<const Id> unknown = graph().index(Part::Unknown).answers(batch.queries[query]);
    Random random = batch.random.forItem(query);
    for (int i = 0; i < settings().closedWorldSample; ++i) {
      const auto drawn = static_cast<Id>(random.below(graph().entities().size()));
      if (!isAmong(batch.answers[query], drawn) && !isAmong(unknown, drawn)) own.push_back(drawn);
    }
  }

  float weightOfFalseFact_ = 0;
};

}  // namespace

std::unique_ptr<Feed> makeLabelledFeed(const KnowledgeGraph& graph, const Settings& settings) {
  return std::make_unique<LabelledFeed>(graph, settings);
}

}  // namespace triplelab
