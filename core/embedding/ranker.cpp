#include "embedding/ranker.h"

#include <algorithm>
#include <array>

namespace triplelab {
namespace {

constexpr int kQueriesPerBlock = 16 * Screen::kQueries;
constexpr int kBlocksPerRound = 8;

// As many candidates as stay in the second cache while a block's queries pass over them.
int candidatesPerChunk(int width) {
  constexpr int kNumbers = 1 << 17;
  return std::clamp(kNumbers / width / kTileWidth, 1, 256) * kTileWidth;
}

// Counts every candidate given, so the caller must allow for the answer tying with itself.
Standing standingAgainst(const Comparator& comparator, const float* query, float target,
                         ConstRows candidates) {
  thread_local std::vector<float> scratch;
  scratch.resize(std::max<size_t>(scratch.size(), candidates.count));
  const auto scores = std::span(scratch).first(candidates.count);
  comparator.score(query, candidates, scores.data());
  requireFinite(scores);
  Standing standing;
  for (const float score : scores) standing.count(score, target);
  return standing;
}

// Whole numbers add up the same in any order.
void addAtomically(int& total, int more) {
  if (more != 0) __atomic_fetch_add(&total, more, __ATOMIC_RELAXED);
}

}  // namespace

Ranker::Ranker(const KnowledgeGraph& graph, const Decoder& decoder, std::span<const Fact> facts,
               Part lastKnown)
    : graph_(graph),
      decoder_(decoder),
      lastKnown_(lastKnown),
      candidatesPerChunk_(candidatesPerChunk(decoder.entities.width)),
      asked_(facts),
      everyone_(asked_.slots.size()),
      known_(asked_.slots.size()),
      extents_(candidateChunks()) {
  cutBySide(asked_.queries, kQueriesPerBlock, pieces_);
  blocks_.resize(std::min(kBlocksPerRound, countOf(pieces_)));
}

bool Ranker::advance(const Deadline& deadline) {
  while (stage_ != Stage::Done) {
    if (!runStage(deadline) || deadline.passed()) break;
  }
  return stage_ == Stage::Done;
}

double Ranker::progress() const {
  return stage_ == Stage::Done ? 1 : static_cast<double>(round().begin) / countOf(pieces_);
}

bool Ranker::runStage(const Deadline& deadline) {
  const ConstRows entities = decoder_.entities;
  const Range pieces = round();
  if (stage_ == Stage::Measure) {
    const auto measure = [&](int chunk) {
      extents_[chunk] = Extent::of(entities.slice(candidateRange(chunk)));
    };
    if (!loop_.run(candidateChunks(), deadline, measure)) return false;
    Extent extent;
    for (const Extent& part : extents_) extent.include(part);
    requireFinite({&extent.longest, 1});
    const Comparison comparison = decoder_.model.comparator().comparison();
    if (Screen::serves(comparison))
      screen_ = std::make_unique<Screen>(comparison, entities.count, entities.width, extent);
    stage_ = screen_ ? Stage::Pack : Stage::Prepare;
  } else if (stage_ == Stage::Pack) {
    const auto pack = [&](int chunk) {
      screen_->setCandidates(candidateRange(chunk).begin, entities.slice(candidateRange(chunk)));
    };
    if (!loop_.run(candidateChunks(), deadline, pack)) return false;
    stage_ = Stage::Prepare;
  } else if (stage_ == Stage::Prepare) {
    const auto prepareBlock = [&](int i) { prepare(blocks_[i], pieces_[pieces.begin + i]); };
    if (!loop_.run(pieces.size(), deadline, prepareBlock)) return false;
    stage_ = Stage::Count;
  } else {
    const auto countChunk = [&](int chunk) {
      const int i = chunk % pieces.size();
      count(blocks_[i], pieces_[pieces.begin + i], candidateRange(chunk / pieces.size()));
    };
    if (!loop_.run(pieces.size() * candidateChunks(), deadline, countChunk)) return false;
    ++round_;
    stage_ = pieces.end < countOf(pieces_) ? Stage::Prepare : Stage::Done;
    if (stage_ == Stage::Done) finishRanks();
  }
  return true;
}

void Ranker::prepare(Block& block, Range queries) {
  const Comparator& comparator = decoder_.model.comparator();
  const ConstRows entities = decoder_.entities;
  block.rows = decoder_.build(block.tape, slice(std::span<const Query>(asked_.queries), queries)).rows.value;
  block.targets.clear();
  thread_local std::vector<Id> known;
  for (int i = 0; i < queries.size(); ++i) {
    const int query = queries.begin + i;
    block.targets.push_back(
        comparator.scorePair(block.rows[i], entities[asked_.answers[query]], entities.width));
    graph_.knownAnswers(asked_.queries[query], lastKnown_, known);
    std::erase(known, asked_.answers[query]);
    known_[query] = standingAgainst(comparator, block.rows[i], block.targets[i], entities.pick(known));
  }
  requireFinite(block.targets);
  if (!screen_) return;
  block.tiles.resize(divideUp(queries.size(), Screen::kQueries));
  for (int tile = 0; tile < countOf(block.tiles); ++tile) {
    const Range rows = Range::piece(tile, Screen::kQueries, queries.size());
    screen_->prepare(block.rows.slice(rows), &block.targets[rows.begin], block.tiles[tile]);
  }
}

void Ranker::count(const Block& block, Range queries, Range candidates) {
  thread_local std::array<Screen::Verdict, Screen::kQueries> verdicts;
  const ConstRows entities = decoder_.entities;
  for (int i = 0; i < queries.size(); ++i) {
    int better = 0;
    ConstRows undecided = entities.slice(candidates);
    if (screen_) {
      if (i % Screen::kQueries == 0) screen_->sift(block.tiles[i / Screen::kQueries], candidates, verdicts);
      better = verdicts[i % Screen::kQueries].better;
      undecided = entities.pick(verdicts[i % Screen::kQueries].undecided);
    }
    const Standing exact =
        standingAgainst(decoder_.model.comparator(), block.rows[i], block.targets[i], undecided);
    addAtomically(everyone_[queries.begin + i].better, better + exact.better);
    addAtomically(everyone_[queries.begin + i].tied, exact.tied);
  }
}

void Ranker::finishRanks() {
  ranks_.resize(asked_.slots.size());
  for (size_t i = 0; i < asked_.slots.size(); ++i) {
    const Standing raw{everyone_[i].better, everyone_[i].tied - 1, decoder_.entities.count - 1};
    ranks_[asked_.slots[i]] = {raw, raw - known_[i]};
  }
}

}  // namespace triplelab
