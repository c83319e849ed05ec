#include "embedding/baselines.h"

#include <algorithm>

#include "base/sorted.h"
#include "embedding/ranked_queries.h"
#include "graph/overlaps.h"

namespace triplelab {
namespace {

class FillerCounts {
 public:
  explicit FillerCounts(const KnowledgeGraph& graph)
      : train_(graph.index(Part::Train)), counts_(graph.entities().size()) {}

  void turnTo(Id relation, Side side) {
    for (int i = fillers_.begin; i < fillers_.end; ++i) counts_[train_.query(i).anchor] = 0;
    fillers_ = train_.queriesOf(relation, opposite(side));
    ascending_.clear();
    for (int i = fillers_.begin; i < fillers_.end; ++i) {
      ascending_.push_back(counts_[train_.query(i).anchor] = train_.answerLists().range(i).size());
    }
    std::ranges::sort(ascending_);
  }

  int score(Id /*anchor*/, Id candidate) const { return counts_[candidate]; }

  Standing standingOf(Id /*anchor*/, int own) const {
    const int atLeast = own == 0 ? countOf(counts_) : countOf(ascending_) - positionIn(ascending_, own);
    const int better = countOf(ascending_) - positionIn(ascending_, own + 1);
    return {better, atLeast - better - 1, countOf(counts_) - 1};
  }

 private:
  const AnswerIndex& train_;
  Range fillers_;
  std::vector<int> counts_;
  std::vector<int> ascending_;
};

class RuleConfidences {
 public:
  explicit RuleConfidences(const KnowledgeGraph& graph)
      : links_(graph, Part::Train),
        overlaps_(links_, graph.relations().size()),
        byArrow_(size_t{2} * graph.relations().size()) {}

  void turnTo(Id relation, Side side) {
    for (const Overlaps::Overlap& overlap : rules_)
      byArrow_[overlap.arrow] = byArrow_[Link::reversed(overlap.arrow)] = 0;
    rules_ = overlaps_.of(relation);
    for (const Overlaps::Overlap& overlap : rules_) {
      byArrow_[side == Side::Tail ? overlap.arrow : Link::reversed(overlap.arrow)] =
          static_cast<double>(overlap.pairs) / overlaps_.factCount(overlap.other());
    }
  }

  double score(Id anchor, Id candidate) const { return surest(links_.between(anchor, candidate)); }

  Standing standingOf(Id anchor, double own) const {
    Standing linked;
    links_.forEachNeighbour(anchor, [&](std::span<const Link> links) { linked.count(surest(links), own); });
    const int unlinked = links_.entityCount() - linked.rivals;
    return {linked.better, linked.tied + (own == 0 ? unlinked : 0) - 1, links_.entityCount() - 1};
  }

 private:
  double surest(std::span<const Link> links) const {
    double confidence = 0;
    for (const Link& link : links) confidence = std::max(confidence, byArrow_[link.arrow()]);
    return confidence;
  }

  Links links_;
  Overlaps overlaps_;
  std::span<const Overlaps::Overlap> rules_;
  std::vector<double> byArrow_;
};

// The scorer knows how a score stands among all entities without visiting them all.
template <class Scorer>
std::vector<QueryRank> rankBy(const KnowledgeGraph& graph, Part part) {
  const RankedQueries asked(graph.facts(part));
  std::vector<QueryRank> ranks(asked.queries.size());
  Scorer scorer(graph);
  std::vector<Id> known;
  for (size_t i = 0; i < asked.queries.size(); ++i) {
    const Query& query = asked.queries[i];
    if (i == 0 || query.group() != asked.queries[i - 1].group()) scorer.turnTo(query.relation, query.side);
    const auto own = scorer.score(query.anchor, asked.answers[i]);
    graph.knownAnswers(query, part, known);
    Standing excused;
    for (const Id rival : known) {
      if (rival != asked.answers[i]) excused.count(scorer.score(query.anchor, rival), own);
    }
    const Standing raw = scorer.standingOf(query.anchor, own);
    ranks[asked.slots[i]] = {raw, raw - excused};
  }
  return ranks;
}

}  // namespace

std::vector<QueryRank> rankByFrequency(const KnowledgeGraph& graph, Part part) {
  return rankBy<FillerCounts>(graph, part);
}

std::vector<QueryRank> rankByRules(const KnowledgeGraph& graph, Part part) {
  return rankBy<RuleConfidences>(graph, part);
}

}  // namespace triplelab
