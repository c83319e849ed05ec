#include <algorithm>

#include "base/error.h"
#include "base/random.h"
#include "embedding/feed.h"
#include "embedding/negative_sampler.h"

namespace triplelab {
namespace {

std::vector<uint64_t> keysOf(std::span<const Fact> facts) {
  std::vector<uint64_t> keys(facts.size());
  std::ranges::transform(facts, keys.begin(), [](const Fact& fact) { return fact.key(); });
  return keys;
}

// Each training fact has one side replaced by a few sampled entities.
class SampledFeed final : public Feed {
 public:
  SampledFeed(const KnowledgeGraph& graph, const Settings& settings)
      : Feed(graph, settings, keysOf(graph.facts(Part::Train))),
        sampler_(graph, {settings.sampler == Sampler::TypeConstrained, settings.filterNegatives}),
        drawsCommon_(settings.drawsCommonNegatives(graph)) {
    findDeadEnds();
  }

  int ownNegatives() const override { return drawsCommon_ ? 0 : settings().negatives; }

 private:
  // Queries that no negative exists for.
  void findDeadEnds() {
    const AnswerIndex& train = graph().index(Part::Train);
    const bool anyUnknown = !graph().facts(Part::Unknown).empty();
    std::vector<int> scratch;
    bool anyNegative = false;
    for (int i = 0; i < train.queryCount(); ++i) {
      const Query query = train.query(i);
      const std::span<const Id> answers = train.answerLists()[i];
      const bool crowded = anyUnknown || countOf(answers) == graph().entities().size();
      if (crowded && sampler_.corruptions(query, answers.front(), scratch).size() == 0) {
        deadEnds_.push_back(query.key());
      } else {
        anyNegative |= settings().corrupt != (query.side == Side::Head ? Corrupt::Tail : Corrupt::Head);
      }
    }
    if (anyNegative) return;
    fail(ErrorCode::NoNegative, "No negative exists: every allowed replacement in a training fact, such as ",
         graph().describe(graph().facts(Part::Train).front()),
         ", gives a fact that is known or marked unknown.");
  }

  Side sideFor(const Fact& fact, int64_t step, Random& random) const {
    const Corrupt corrupt = settings().corrupt;
    if (corrupt == Corrupt::Head) return Side::Head;
    if (corrupt == Corrupt::Tail) return Side::Tail;
    Side side = step % 2 == 0 ? Side::Head : Side::Tail;
    if (corrupt == Corrupt::Either) {
      const float headChance =
          settings().sampler == Sampler::Bernoulli ? sampler_.headChance(fact.relation) : 0.5F;
      side = random.uniform() < headChance ? Side::Head : Side::Tail;
    }
    return std::ranges::binary_search(deadEnds_, fact.query(side).key()) ? opposite(side) : side;
  }

  void fill(std::vector<uint64_t>& examples, Batch& batch) override {
    Random sides(settings().seed, Stream::Side, batch.step);
    for (uint64_t& example : examples) {
      const Fact fact = Fact::fromKey(example);
      example = fact.key(sideFor(fact, batch.step, sides));
    }
    sort(examples, [](uint64_t key) { return key >> 2 * kIdBits; });
    batch.queries.resize(examples.size());
    batch.answers.items.resize(examples.size());
    batch.answers.starts.resize(examples.size() + 1);
    for (int i = 0; i < countOf(examples); ++i) {
      batch.queries[i] = Query::fromKey(examples[i] >> kIdBits);
      batch.answers.items[i] = static_cast<Id>(examples[i] & kIdMask);
      batch.answers.starts[i + 1] = i + 1;
    }
    if (drawsCommon_) drawCommon(batch.random, batch.common);
  }

  // Different entities, by Floyd's algorithm.
  void drawCommon(Random random, std::vector<Id>& common) {
    const int entities = graph().entities().size();
    drawn_.resize(entities);
    for (Id last = std::max(0, entities - settings().negatives); last < entities; ++last) {
      const auto pick = static_cast<Id>(random.below(last + 1));
      common.push_back(drawn_[pick] ? last : pick);
      drawn_[common.back()] = true;
    }
    for (const Id entity : common) drawn_[entity] = false;
    std::ranges::sort(common);
  }

  float addNegatives(const Batch& batch, int i, std::vector<Id>& own,
                     std::vector<int>& masked) const override {
    thread_local std::vector<int> scratch;
    const Query& query = batch.queries[i];
    const CorruptionSet allowed = sampler_.corruptions(query, batch.answers[i].front(), scratch);
    if (drawsCommon_) {
      forEachShared(batch.common, allowed.excluded(), [&](int position) { masked.push_back(position); });
    } else if (allowed.size() > 0) {
      const Random random = batch.random.forItem(settings().shareNegatives ? query.group() : i);
      const size_t first = own.size();
      own.resize(first + settings().negatives);
      allowed.draw(random, std::span(own).subspan(first));
    }
    if (!graph().facts(Part::False).empty()) {
      for (const Id stated : graph().index(Part::False).answers(query)) own.push_back(stated);
    }
    return settings().negativeWeight;
  }

  NegativeSampler sampler_;
  bool drawsCommon_;
  std::vector<uint64_t> deadEnds_;
  std::vector<bool> drawn_;
};

}  // namespace

std::unique_ptr<Feed> makeSampledFeed(const KnowledgeGraph& graph, const Settings& settings) {
  return std::make_unique<SampledFeed>(graph, settings);
}

}  // namespace triplelab
