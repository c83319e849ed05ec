#include <emscripten/bind.h>
#include <emscripten/em_macros.h>
#include <malloc.h>

#include <new>

#include "base/parallel.h"
#include "embedding/nodes/node_embedding.h"
#include "gnn_values.h"
#include "graph/graph_builder.h"
#include "session.h"

namespace triplelab::js {
namespace {

const char* nameOf(ErrorCode code) {
  switch (code) {
    case ErrorCode::InvalidOption:
      return "invalid-option";
    case ErrorCode::InvalidData:
      return "invalid-data";
    case ErrorCode::UnknownLabel:
      return "unknown-label";
    case ErrorCode::TooLarge:
      return "too-large";
    case ErrorCode::NoNegative:
      return "no-negative";
    case ErrorCode::NothingToRank:
      return "nothing-to-rank";
    case ErrorCode::Diverged:
      return "diverged";
    case ErrorCode::Disposed:
      return "disposed";
  }
  return "engine";
}

val failure(const char* code, const char* message) {
  return record({{"error", record({{"code", code}, {"message", message}})}});
}

// An exception that left WebAssembly would leak its stack frames and its own memory.
template <class Action>
val guarded(const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    return failure(nameOf(error.code()), error.what());
  } catch (const std::bad_alloc&) {
    return failure("too-large",
                   "The engine is out of memory. Dispose of graphs and models that you no longer need.");
  } catch (const std::exception& error) {
    return failure("engine", error.what());
  }
}

val call(const std::string& name, const val& request) {
  return guarded([&] {
    // In this order, so that the usual calls never reach for the part of the engine that loads later.
    for (const auto calls :
         {graphCalls, embeddingCalls, inspectionCalls, rankingCalls, vectorCalls, auditCalls, savingCalls,
          classificationCalls, nodeCalls, ruleCalls, patternCalls, expressivenessCalls, attributedCalls,
          taskCalls, networkCalls, outputCalls, metricCalls, descriptionCalls}) {
      for (const Call& known : calls()) {
        if (known.name == name) return known.run(request);
      }
    }
    return failure("engine", "Unknown call.");
  });
}

val advance(int handle, int microseconds) {
  return guarded([&] {
    const Task& task = *Handles<Task>::get(handle);
    if (task.advance(Deadline::after(std::chrono::microseconds(microseconds)))) return answer(task.result());
    return record({{"task", handle}, {"progress", task.progress()}});
  });
}

void release(int handle) {
  Handles<Task>::release(handle);
  Handles<Session>::release(handle);
  Handles<GraphBuilder>::release(handle);
  Handles<NodeEmbedding>::release(handle);
  Graphs::release(handle);
  AttributedGraphs::release(handle);
  GnnTasks::release(handle);
  Handles<GnnSession>::release(handle);
}

double bytesInUse() { return static_cast<double>(mallinfo().uordblks); }

// It lies in the heap, where every thread can read it.
std::string& extrasFile() {
  static std::string address;
  return address;
}

void setExtrasAddress(const std::string& address) { extrasFile() = address; }

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE const char* extrasAddress() { return extrasFile().c_str(); }

int nextHandle() {
  static int last = 0;
  return ++last;
}

val answer(const val& value) { return record({{"value", value}}); }

val start(Task task) {
  return record({{"task", Handles<Task>::add(std::make_shared<Task>(std::move(task)))}});
}

val start(std::shared_ptr<Job> job, std::function<val()> result) {
  return start({[job = std::move(job)](const Deadline& deadline) { return job->advance(deadline); },
                std::move(result)});
}

EMSCRIPTEN_BINDINGS(triplelab) {
  emscripten::function("call", &call);
  emscripten::function("advance", &advance);
  emscripten::function("release", &release);
  emscripten::function("setThreadCount", &setThreadCount);
  emscripten::function("setExtrasAddress", &setExtrasAddress);
  emscripten::function("bytesInUse", &bytesInUse);
}

}  // namespace triplelab::js
