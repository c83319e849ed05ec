#pragma once

#include <ankerl/unordered_dense.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/rows.h"

namespace triplelab {

// Labels, which are opaque strings, numbered in the order they were added.
class Vocabulary {
 public:
  static constexpr size_t kMaxLabelBytes = 4096;

  // `kind` names the labels in messages: "entity" or "relation".
  explicit Vocabulary(const char* kind) : kind_(kind) {}

  Id add(std::string_view label);
  std::optional<Id> find(std::string_view label) const;
  // Fails on an unknown label, naming the nearest known one.
  Id idOf(std::string_view label) const;

  // Puts the labels from id `first` on in byte order, and returns the new id of each.
  std::vector<Id> sortFrom(Id first);

  int size() const { return countOf(labels_); }
  const std::string& operator[](Id id) const { return labels_.values()[id]; }
  std::span<const std::string> labels() const { return labels_.values(); }

 private:
  struct Hash {
    using is_transparent = void;
    using is_avalanching = void;
    uint64_t operator()(std::string_view label) const {
      return ankerl::unordered_dense::hash<std::string_view>{}(label);
    }
  };

  const char* kind_;
  ankerl::unordered_dense::set<std::string, Hash, std::equal_to<>> labels_;
};

}  // namespace triplelab
