#include "graph/vocabulary.h"

#include <set>

#include "base/error.h"
#include "graph/fact.h"

namespace triplelab {

std::optional<Id> Vocabulary::find(std::string_view label) const {
  const auto found = labels_.find(label);
  if (found == labels_.end()) return std::nullopt;
  return static_cast<Id>(found - labels_.begin());
}

Id Vocabulary::add(std::string_view label) {
  if (const std::optional<Id> id = find(label)) return *id;
  if (label.empty()) fail(ErrorCode::InvalidData, "The label of this ", kind_, " is empty.");
  if (label.size() > kMaxLabelBytes) {
    fail(ErrorCode::TooLarge, "The label ", quote(label), " is ", label.size(), " bytes long; the limit is ",
         kMaxLabelBytes, ".");
  }
  if (size() == kMaxLabels) {
    fail(ErrorCode::TooLarge, "The graph has more than ", kMaxLabels, " ", kind_,
         " labels, which is the limit.");
  }
  labels_.emplace(label);
  return size() - 1;
}

Id Vocabulary::idOf(std::string_view label) const {
  if (const std::optional<Id> id = find(label)) return *id;
  constexpr int kMostCompared = 50'000;  // A hint is not worth a long wait.
  const NearestName nearest = size() <= kMostCompared ? nearestName(label, labels()) : NearestName{};
  const std::string hint = nearest.isClose ? concat(" Did you mean ", quote(nearest.name), "?") : "";
  fail(ErrorCode::UnknownLabel, "The graph has no ", kind_, " ", quote(label), ".", hint);
}

std::vector<Id> Vocabulary::sortFrom(Id first) {
  const std::vector<std::string> moved(labels_.begin() + first, labels_.end());
  labels_.erase(labels_.begin() + first, labels_.end());
  for (const std::string_view label : std::set<std::string_view>(moved.begin(), moved.end())) add(label);
  std::vector<Id> ids;
  ids.reserve(moved.size());
  for (const std::string& label : moved) ids.push_back(idOf(label));
  return ids;
}

}  // namespace triplelab
