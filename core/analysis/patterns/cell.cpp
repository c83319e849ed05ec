#include "analysis/patterns/cell.h"

#include <algorithm>

namespace triplelab {
namespace {

bool isRunning(const std::unique_ptr<Trial>& trial) { return !trial->isDone(); }

}  // namespace

bool Cell::advance(const Deadline& deadline) {
  const int seeds = question_.settings.integer("seeds");
  const auto firstSeed = static_cast<uint64_t>(question_.settings.number("seed"));
  ParallelLoop loop;
  while (countOf(entries_) < seeds) {
    // Each thread has a trial for the whole slice, and only the last few of a cell leave any idle.
    const int open = std::min(
        countOf(running_) + threadCount() - static_cast<int>(std::ranges::count_if(running_, isRunning)),
        seeds - countOf(entries_));
    running_.resize(open);
    std::vector<int> busy;
    for (int i = 0; i < open; ++i) {
      if (!running_[i] || isRunning(running_[i])) busy.push_back(i);
    }
    loop.run(countOf(busy), Deadline::never(), [&](int chunk) {
      std::unique_ptr<Trial>& trial = running_[busy[chunk]];
      if (!trial) trial = std::make_unique<Trial>(question_, firstSeed + entries_.size() + busy[chunk]);
      trial->advance(deadline);
    });
    while (!running_.empty() && !isRunning(running_.front())) {
      entries_.push_back({running_.front()->seed(), running_.front()->outcome()});
      running_.erase(running_.begin());
    }
    if (deadline.passed()) break;
  }
  return countOf(entries_) == seeds;
}

int Cell::trialsWith(Verdict verdict) const {
  return static_cast<int>(
      std::ranges::count_if(entries_, [&](const Entry& entry) { return entry.outcome.verdict == verdict; }));
}

Verdict Cell::verdict() const {
  const auto commoner = [&](Verdict a, Verdict b) { return trialsWith(a) > trialsWith(b) ? a : b; };
  return 2 * passed() > countOf(entries_) ? commoner(Verdict::Learned, Verdict::Assumed)
                                          : commoner(Verdict::NotLearned, Verdict::CouldNotFit);
}

Theory Cell::theory() const {
  const std::optional<Pattern> pattern = question_.rules.statements()[question_.statement].pattern;
  return theoryOf(pattern ? std::string_view(question_.model.text("model")) : "",
                  pattern.value_or(Pattern::Symmetry));
}

std::optional<bool> Cell::agrees() const {
  return question_.graph ? std::nullopt : agreesWith(theory(), passed(), countOf(entries_));
}

}  // namespace triplelab
