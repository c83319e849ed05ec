#include "logic/miner.h"

#include <algorithm>

#include "base/error.h"
#include "base/radix_sort.h"
#include "base/sorted.h"
#include "logic/reasoning_options.h"

namespace triplelab {
namespace {

constexpr size_t kAsHead = 0;
constexpr size_t kAsTail = 1;

uint64_t keyOf(const std::array<Id, 3>& relations) {
  return Fact{relations[1], relations[0], relations[2]}.key();
}

}  // namespace

void Miner::Tally::add(const Relations& relations, int64_t count) {
  constexpr size_t kMostEntries = 10'000'000;
  counts_[keyOf(relations)] += count;
  if (counts_.size() > kMostEntries)
    fail(ErrorCode::TooLarge, "The graph's relations combine in more than ", kMostEntries,
         " ways, which is the limit for mining.");
}

int64_t Miner::Tally::operator[](const Relations& relations) const {
  const auto found = counts_.find(keyOf(relations));
  return found == counts_.end() ? 0 : found->second;
}

std::vector<std::pair<Miner::Tally::Relations, int64_t>> Miner::Tally::entries() const {
  std::vector<std::pair<Relations, int64_t>> all;
  all.reserve(counts_.size());
  for (const auto& [key, count] : counts_) {
    const Fact packed = Fact::fromKey(key);
    all.push_back({{packed.relation, packed.head, packed.tail}, count});
  }
  return all;
}

Miner::Miner(const KnowledgeGraph& graph, const Options& options)
    : links_(graph, lastPartIn(options)),
      minSupport_(options.integer("minSupport")),
      minConfidence_(options.number("minConfidence")),
      top_(options.integer("top")),
      facts_(graph.relations().size()) {
  std::vector<int> arrows;
  for (Id entity = 0; entity < links_.entityCount(); ++entity) {
    arrows.clear();
    for (const Link& link : links_.of(entity)) {
      arrows.push_back(link.arrow());
      if (link.side == Side::Tail) outgoing_.items.push_back(link);
    }
    outgoing_.endList();
    std::ranges::sort(arrows);
    for (size_t i = 0; i < arrows.size(); ++i) {
      std::vector<Role>& roles =
          roles_[static_cast<Side>(arrows[i] % 2) == Side::Tail ? kAsHead : kAsTail].items;
      if (i == 0 || arrows[i] != arrows[i - 1]) roles.push_back({arrows[i] / 2, 0});
      ++roles.back().facts;
    }
    for (Ragged<Role>& roles : roles_) roles.endList();
  }
}

// Refuses a piece of work that would hold up its slice for seconds.
void Miner::spend(int64_t work) {
  constexpr int64_t kMostAtOnce = 100'000'000;
  if (work > kMostAtOnce) {
    fail(ErrorCode::TooLarge, "So many relations meet at one entity that they combine in ", work,
         " ways; the limit for mining is ", kMostAtOnce, ".");
  }
  work_ += work;
}

bool Miner::advance(const Deadline& deadline) {
  constexpr int64_t kWorkBetweenClockReads = 1 << 14;
  for (; entity_ < links_.entityCount(); ++entity_, link_ = 0) {
    if (link_ == 0) countPaths(entity_);
    const std::span<const Link> links = links_.of(entity_);
    while (link_ < links.size()) {
      const std::span<const Link> shared = links_.between(entity_, links[link_].other);
      countPair(entity_, shared);
      link_ += shared.size();
      if (work_ < kWorkBetweenClockReads) continue;
      work_ = 0;
      if (deadline.passed()) return false;
    }
  }
  collect();
  return true;
}

void Miner::countPaths(Id middle) {
  spend(int64_t{countOf(roles_[kAsTail][middle])} * countOf(roles_[kAsHead][middle]));
  for (const Role& first : roles_[kAsTail][middle]) {
    for (const Role& second : roles_[kAsHead][middle])
      paths_.add({first.relation, second.relation}, int64_t{first.facts} * second.facts);
  }
}

void Miner::countPair(Id head, std::span<const Link> shared) {
  thread_local std::vector<Id> forward;
  forward.clear();
  for (const Link& link : shared) {
    if (link.side == Side::Tail) forward.push_back(link.relation);
  }
  if (forward.empty()) return;
  const Id tail = shared.front().other;
  const int64_t count = countOf(forward);
  spend(count * (count * count / 2 + countOf(shared) + countOf(roles_[kAsHead][head])));
  for (const Id first : forward) {
    ++facts_[first];
    for (const Link& link : shared) {
      if (link.side == Side::Head) reversed_.add({first, link.relation});
    }
  }
  countParallels(forward);
  for (const Role& role : roles_[kAsHead][head]) {
    if (!std::ranges::binary_search(roles_[kAsTail][tail], role.relation, {}, &Role::relation)) continue;
    for (const Id first : forward) possible_.add({first, role.relation});
  }
  countTriangles(head, tail, forward);
}

void Miner::countParallels(std::span<const Id> relations) {
  for (const Id first : relations) {
    for (const Id second : relations) {
      if (first != second) parallel_.add({first, second});
      if (first >= second) continue;
      for (const Id third : relations) {
        if (third != first && third != second) threefold_.add({first, second, third});
      }
    }
  }
}

// Goes through the shorter of the two entities' lists, so that a hub costs no more than its neighbours do.
void Miner::countTriangles(Id head, Id middle, std::span<const Id> firsts) {
  const bool fromHead = outgoing_[head].size() < outgoing_[middle].size();
  const std::span<const Link> longer = outgoing_[fromHead ? middle : head];
  int at = 0;
  for (const Link& link : outgoing_[fromHead ? head : middle]) {
    at += countLeading(countOf(longer) - at, [&](int i) { return longer[at + i].other < link.other; });
    for (int i = at; i < countOf(longer) && longer[i].other == link.other; ++i) {
      const auto [second, third] = fromHead ? std::pair(longer[i].relation, link.relation)
                                            : std::pair(link.relation, longer[i].relation);
      for (const Id first : firsts) triangles_.add({first, second, third});
      work_ += countOf(firsts);
    }
    ++work_;
  }
}

void Miner::consider(Pattern pattern, const std::array<Id, 3>& relations, int64_t instances,
                     int64_t support) {
  const MinedRule rule{pattern, relations, instances, support};
  if (support >= minSupport_ && rule.confidence() >= minConfidence_) rules_.push_back(rule);
}

void Miner::collect() {
  for (Id relation = 0; relation < countOf(facts_); ++relation) {
    const int64_t mirrored = reversed_[{relation, relation}];
    consider(Pattern::Symmetry, {relation}, facts_[relation], mirrored);
    consider(Pattern::AntiSymmetry, {relation}, facts_[relation], facts_[relation] - mirrored);
  }
  for (const auto& [pair, count] : reversed_.entries()) {
    if (pair[0] < pair[1])
      consider(Pattern::Inversion, pair, std::max(facts_[pair[0]], facts_[pair[1]]), count);
  }
  for (const auto& [three, count] : triangles_.entries())
    consider(Pattern::Composition, three, paths_[{three[0], three[1]}], count);
  for (const auto& [pair, count] : parallel_.entries())
    consider(Pattern::Hierarchy, pair, facts_[pair[0]], count);
  // An intersection is news only if neither premise is enough alone.
  for (const auto& [three, count] : threefold_.entries()) {
    const auto suffices = [&, third = three[2]](Id premise) {
      return MinedRule{Pattern::Hierarchy, {}, facts_[premise], parallel_[{premise, third}]}.confidence() >=
             minConfidence_;
    };
    if (!suffices(three[0]) && !suffices(three[1]))
      consider(Pattern::Intersection, three, parallel_[{three[0], three[1]}], count);
  }
  // An exclusion is news only if the two relations could have met. It says the same in both directions.
  for (const auto& [pair, count] : possible_.entries()) {
    const bool leads = std::pair(count, pair[1]) > std::pair(possible_[{pair[1], pair[0]}], pair[0]);
    if (leads && count >= minSupport_)
      consider(Pattern::Exclusion, pair, facts_[pair[0]], facts_[pair[0]] - parallel_[pair]);
  }

  std::vector<MinedRule> scratch;
  radixSort(rules_, scratch, [](const MinedRule& rule) { return keyOf(rule.relations); });
  radixSort(rules_, scratch, [](const MinedRule& rule) {
    return static_cast<uint64_t>(rule.pattern) << 56 | ((uint64_t{1} << 56) - 1 - rule.support);
  });
  scratch.clear();
  for (const MinedRule& rule : rules_) {
    if (++found_[static_cast<size_t>(rule.pattern)] <= top_) scratch.push_back(rule);
  }
  rules_.swap(scratch);
}

}  // namespace triplelab
