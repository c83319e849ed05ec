#pragma once

#include <functional>
#include <map>
#include <memory>

#include "base/error.h"
#include "base/job.h"
#include "values.h"

// JavaScript holds plain numbers, never pointers, and makes calls by name with one request object.
namespace triplelab::js {

int nextHandle();

template <class T>
class Handles {
 public:
  static int add(std::shared_ptr<T> object) {
    return all().emplace(nextHandle(), std::move(object)).first->first;
  }
  static void release(int handle) { all().erase(handle); }

  static bool has(const val& handle) { return all().contains(handle.as<int>()); }

  static const std::shared_ptr<T>& get(int handle) {
    const auto found = all().find(handle);
    if (found == all().end()) fail(ErrorCode::Disposed, "This graph or model has been disposed.");
    return found->second;
  }

  static const std::shared_ptr<T>& get(const val& handle) { return get(handle.as<int>()); }

 private:
  static std::map<int, std::shared_ptr<T>>& all() {
    static std::map<int, std::shared_ptr<T>> objects;
    return objects;
  }
};

// Long work, as JavaScript sees it. The functions keep alive whatever the work refers to.
struct Task {
  std::function<bool(const Deadline&)> advance;
  std::function<val()> result = val::undefined;
  std::function<val()> progress = val::undefined;
};

// The reply to a call that is answered at once, and to one that starts a task.
val answer(const val& value);
val start(Task task);

// Starts a job whose result is made once it is done.
val start(std::shared_ptr<Job> job, std::function<val()> result);

using Graphs = Handles<const KnowledgeGraph>;

// Gives the graph a handle.
val describeGraph(const std::shared_ptr<const KnowledgeGraph>& graph);

// The places of a model's entities or nodes.
struct Space {
  std::shared_ptr<void> owner;
  ConstRows points;
  const Vocabulary& labels;
  const char* usualDistance;
  ConstRows translations;
};

struct GnnSession;
Space networkSpace(const val& request);

struct Call {
  std::string_view name;
  val (*run)(const val& request);
};

std::span<const Call> graphCalls();
std::span<const Call> auditCalls();
std::span<const Call> embeddingCalls();
std::span<const Call> savingCalls();
std::span<const Call> classificationCalls();
std::span<const Call> nodeCalls();
std::span<const Call> vectorCalls();
std::span<const Call> inspectionCalls();
std::span<const Call> rankingCalls();
std::span<const Call> ruleCalls();
std::span<const Call> patternCalls();
std::span<const Call> expressivenessCalls();
std::span<const Call> attributedCalls();
std::span<const Call> taskCalls();
std::span<const Call> networkCalls();
std::span<const Call> outputCalls();
std::span<const Call> metricCalls();
std::span<const Call> descriptionCalls();

}  // namespace triplelab::js
