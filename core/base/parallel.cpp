#include "base/parallel.h"

#include <atomic>
#include <bit>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

namespace triplelab {
namespace {

// A training step on a small graph takes less time than waking a thread does, so a waiting thread spins
// first. General-purpose pools sleep too soon and allocate for each task.
class Signal {
 public:
  template <class Ready>
  void await(const Ready& ready) {
    constexpr int kSpins = 1 << 19;
    for (int spin = 0; spin < kSpins; ++spin) {
      if (ready()) return;
    }
    std::unique_lock lock(mutex_);
    ++sleepers_;
    woken_.wait(lock, ready);
    --sleepers_;
  }

  void raise() {
    if (sleepers_ == 0) return;
    const std::scoped_lock lock(mutex_);
    woken_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable woken_;
  std::atomic<int> sleepers_ = 0;
};

thread_local bool insideChunk = false;

class Team {
 public:
  using Call = void (*)(const void*, int);

  explicit Team(int threads) {
    for (int i = 1; i < threads; ++i) helpers_.emplace_back([this] { help(); });
  }
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  ~Team() {
    closing_ = true;
    work_.raise();
    for (std::thread& helper : helpers_) helper.join();
  }

  int size() const { return countOf(helpers_) + 1; }

  // Returns the chunks that were left when the deadline passed.
  Range run(Range chunks, const Deadline& deadline, Call call, const void* context) {
    call_ = call;
    context_ = context;
    helped_ = 0;
    // The first chunk is ours before anyone sees the loop, so a loop of one chunk involves no helper.
    std::optional<int> chunk = chunks.begin;
    publish({chunks.begin + 1, chunks.end});
    if (chunks.size() > 1) work_.raise();
    int own = 0;
    while (chunk) {
      runChunk(*chunk);
      ++own;
      chunk = deadline.passed() ? std::nullopt : claim(End::Front);
    }
    const auto left = std::bit_cast<Range>(unclaimed_.exchange(0));
    finished_.await([&] { return helped_ == chunks.size() - left.size() - own; });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    return left;
  }

 private:
  // The caller takes chunks from the front and helpers from the back, so data tends to stay in one core's
  // cache.
  enum class End : uint8_t { Front, Back };

  void publish(Range chunks) { unclaimed_ = std::bit_cast<uint64_t>(chunks); }
  bool hasWork() const { return std::bit_cast<Range>(unclaimed_.load()).size() > 0; }

  std::optional<int> claim(End end) {
    uint64_t seen = unclaimed_;
    while (true) {
      auto range = std::bit_cast<Range>(seen);
      if (range.size() <= 0) return std::nullopt;
      const int chunk = end == End::Front ? range.begin++ : --range.end;
      if (unclaimed_.compare_exchange_weak(seen, std::bit_cast<uint64_t>(range))) return chunk;
    }
  }

  void runChunk(int chunk) {
    insideChunk = true;
    try {
      call_(context_, chunk);
    } catch (...) {
      const std::scoped_lock lock(failureMutex_);
      failure_ = std::current_exception();
    }
    insideChunk = false;
  }

  void help() {
    while (!closing_) {
      work_.await([this] { return hasWork() || closing_; });
      int done = 0;
      for (; const std::optional<int> chunk = claim(End::Back); ++done) runChunk(*chunk);
      if (done == 0) continue;
      helped_ += done;
      finished_.raise();
    }
  }

  alignas(64) std::atomic<uint64_t> unclaimed_ = 0;
  Call call_ = nullptr;
  const void* context_ = nullptr;
  std::atomic<bool> closing_ = false;
  alignas(64) std::atomic<int> helped_ = 0;
  alignas(64) Signal work_;
  Signal finished_;
  std::mutex failureMutex_;
  std::exception_ptr failure_;
  std::vector<std::thread> helpers_;
};

std::unique_ptr<Team>& team() {
  static auto instance = std::make_unique<Team>(1);
  return instance;
}

}  // namespace

void setThreadCount(int count) { team() = std::make_unique<Team>(count); }

int threadCount() { return team()->size(); }

bool ParallelLoop::runErased(int count, const Deadline& deadline, void (*call)(const void*, int),
                             const void* context) {
  if (count == 0) return true;
  Range chunks = remaining_.size() > 0 ? std::exchange(remaining_, {}) : Range{0, count};
  if (insideChunk) {
    do {
      call(context, chunks.begin++);
    } while (chunks.size() > 0 && !deadline.passed());
  }
  remaining_ = insideChunk ? chunks : team()->run(chunks, deadline, call, context);
  return remaining_.size() == 0;
}

}  // namespace triplelab
