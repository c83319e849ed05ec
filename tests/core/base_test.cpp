#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>

#include "base/radix_sort.h"
#include "support.h"

namespace triplelab {
namespace {

TEST(Random, MatchesItsStatedDistributions) {
  constexpr int kDraws = 200'000;
  Random random(7, Stream::Negatives);
  std::vector<int> counts(10);
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < kDraws; ++i) {
    ++counts[random.below(10)];
    const double value = random.bell();
    sum += value;
    squares += value * value;
  }
  for (const int count : counts) EXPECT_NEAR(count, kDraws / 10.0, 4 * std::sqrt(kDraws * 0.09));
  EXPECT_NEAR(sum / kDraws, 0, 0.01);
  EXPECT_NEAR(squares / kDraws, 1, 0.015);
}

TEST(Random, EveryPartOfTheKeyMatters) {
  const Random base(1, Stream::Side, 5);
  std::vector<uint64_t> first;
  for (Random random : {base, Random(2, Stream::Side, 5), Random(1, Stream::Shuffle, 5),
                        Random(1, Stream::Side, 6), base.forItem(0), base.forItem(1)}) {
    first.push_back(random.bits());
  }
  std::ranges::sort(first);
  EXPECT_EQ(std::ranges::adjacent_find(first), first.end());
}

TEST(RadixSort, AgreesWithStableSort) {
  Random random(3, Stream::Shuffle);
  for (const uint64_t mask : {uint64_t{0}, uint64_t{0xF0000F}, uint64_t{0x8000000000000301}, ~uint64_t{0}}) {
    std::vector<uint64_t> items(1000);
    for (uint64_t& item : items) item = random.bits();
    std::vector<uint64_t> expected = items;
    std::vector<uint64_t> scratch;
    const auto keyOf = [&](uint64_t item) { return item & mask; };
    std::multimap<uint64_t, uint64_t> inOrder;  // Keeps equal keys in the order they came.
    for (const uint64_t item : items) inOrder.emplace(keyOf(item), item);
    std::ranges::transform(inOrder, expected.begin(), [](const auto& entry) { return entry.second; });
    radixSort(items, scratch, keyOf);
    EXPECT_EQ(items, expected);
  }
}

TEST(ParallelLoop, RunsEachChunkOnceHoweverItIsSliced) {
  for (const int count : {1, 3}) {
    const Threads threads(count);
    ParallelLoop loop;
    for (const Deadline& deadline : {Deadline::never(), expired()}) {
      std::vector<int> runs(200);
      while (!loop.run(countOf(runs), deadline, [&](int chunk) { ++runs[chunk]; })) {
      }
      EXPECT_EQ(runs, std::vector<int>(200, 1));
    }
  }
}

TEST(ParallelLoop, StopsAtTheDeadlineButMakesProgress) {
  ParallelLoop loop;
  int runs = 0;
  EXPECT_FALSE(loop.run(5, expired(), [&](int) { ++runs; }));
  EXPECT_EQ(runs, 1);
}

TEST(ParallelLoop, PassesOnAFailureAndStaysUsable) {
  const Threads threads(3);
  ParallelLoop loop;
  const auto failing = [](int chunk) {
    if (chunk == 49) fail(ErrorCode::Diverged, "chunk ", chunk);
  };
  EXPECT_TRUE(fails([&] { loop.run(50, Deadline::never(), failing); }, ErrorCode::Diverged, "chunk 49"));
  std::atomic<int> runs = 0;
  EXPECT_TRUE(loop.run(50, Deadline::never(), [&](int) { ++runs; }));
  EXPECT_EQ(runs, 50);
}

TEST(Options, NameTheNearestValidChoice) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"dimensions=3", "Did you mean \"dimension\"?"},
      {"lr=3", "Did you mean \"learningRate\"?"},
      {"model=RotateE", "Did you mean \"rotate\"?"},
      {"dimension=1e9", "The nearest valid value is 1024."},
      {"dimension=2.4", "The nearest valid value is 2."},
      {"learningRate=nan", "must be a number"},
      {"learningRate=fast", "not \"fast\""},
      {"reciprocal=1", "must be true or false"},
  };
  for (const auto& given : cases) {
    EXPECT_TRUE(
        fails([&] { optionsFrom(embeddingOptions(), given.first); }, ErrorCode::InvalidOption, given.second));
  }
}

TEST(Options, SuggestionsYieldToWhatWasGiven) {
  Options options = optionsFrom(embeddingOptions(), "dimension=3");
  options.suggest("dimension", 9.0);
  options.suggest("epochs", 9.0);
  EXPECT_EQ(options.integer("dimension"), 3);
  EXPECT_EQ(options.integer("epochs"), 9);
}

TEST(Text, QuoteCutsBetweenCharacters) {
  const std::string text = std::string(63, 'a') + "ãã";
  EXPECT_EQ(quote(text), "\"" + std::string(63, 'a') + "…\"");
}

}  // namespace
}  // namespace triplelab
