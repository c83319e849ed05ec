#pragma once

#include "base/job.h"
#include "base/rows.h"

namespace triplelab {

// The number of threads that parallel loops use, the caller included. Loops start from one thread only.
void setThreadCount(int count);
int threadCount();

// A loop over independent chunks that can stop at a deadline and go on later. Callers cut their work into
// chunks without looking at the thread count, and combine the chunks' results in order. A loop inside another
// runs on the thread that reaches it.
class ParallelLoop {
 public:
  // Calls body(chunk) for the chunks of [0, count) that have not run yet.
  // Returns true when all have, and is then ready for another loop.
  template <class Body>
  bool run(int count, const Deadline& deadline, const Body& body) {
    const auto call = [](const void* context, int chunk) { (*static_cast<const Body*>(context))(chunk); };
    return runErased(count, deadline, call, &body);
  }

  void restart() { remaining_ = {}; }

 private:
  bool runErased(int count, const Deadline& deadline, void (*call)(const void*, int), const void* context);

  Range remaining_;
};

// Rows cut into chunks that are each worth a hand-over between threads.
class RowChunks {
 public:
  // `workPerRow` is about how many multiplications a row takes.
  RowChunks(int rows, int64_t workPerRow, int fewestRows = 1) : rows_(rows) {
    constexpr int64_t kLeastWork = 1 << 15;
    constexpr int kMostChunks = 16;
    const auto worthwhile = static_cast<int>(kLeastWork / std::max<int64_t>(workPerRow, 1));
    length_ = 4 * divideUp(std::max({worthwhile, fewestRows, divideUp(rows, kMostChunks)}), 4);
  }

  int count() const { return divideUp(rows_, length_); }

  // Calls body(chunk, rows) for every chunk, in parallel.
  template <class Body>
  void run(const Body& body) const {
    ParallelLoop().run(count(), Deadline::never(),
                       [&](int chunk) { body(chunk, Range::piece(chunk, length_, rows_)); });
  }

 private:
  int rows_;
  int length_;
};

}  // namespace triplelab
