#pragma once

#include <chrono>
#include <cstdint>

namespace triplelab {

class Deadline {
 public:
  static Deadline never() { return Deadline(Clock::time_point::max()); }
  static Deadline after(std::chrono::microseconds time) { return Deadline(Clock::now() + time); }

  bool isNever() const { return at_ == Clock::time_point::max(); }
  bool passed() const { return !isNever() && Clock::now() >= at_; }

 private:
  using Clock = std::chrono::steady_clock;

  explicit Deadline(Clock::time_point at) : at_(at) {}

  Clock::time_point at_;
};

// Counts steps that are too small to read the clock after each.
class Pacer {
 public:
  explicit Pacer(Deadline deadline, int64_t mostSteps = INT64_MAX)
      : deadline_(deadline), mostSteps_(mostSteps) {}

  // Takes a step, unless it is time to stop.
  bool step() {
    constexpr int kStepsBetweenClockReads = 1024;
    if (++taken_ % kStepsBetweenClockReads == 0 && deadline_.passed()) mostSteps_ = 0;
    return taken_ <= mostSteps_;
  }

 private:
  Deadline deadline_;
  int64_t mostSteps_;
  int64_t taken_ = 0;
};

// Long work that comes in slices. Where the slices are cut never changes the result.
class Job {
 public:
  Job() = default;
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  virtual ~Job() = default;

  // Works until about the deadline, and always makes some progress. Returns true once the job is done.
  virtual bool advance(const Deadline& deadline) = 0;

  void finish() { advance(Deadline::never()); }
};

}  // namespace triplelab
