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

}  // namespace triplelab
