#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "base/options.h"
#include "graph/fact.h"
#include "kernels/comparator.h"
#include "learning/operations.h"
#include "learning/regulariser.h"

namespace triplelab {

// Queries for one side, to be turned into rows.
struct QueryInputs {
  Side side;
  Var anchors;    // A row for each query.
  Var relations;  // A row for each relation among the queries, so that work on a relation is done once.
  std::span<const Id> relationOfQuery;

  // From a row for each relation to a row for each query.
  Var perQuery(const Var& byRelation) const { return gather(byRelation, relationOfQuery); }
};

struct RowLayout {
  Numbers numbers;
  int width;

  static RowLayout of(Numbers numbers, const Options& options) {
    return {numbers, options.integer("dimension") * (numbers == Numbers::Complex ? 2 : 1)};
  }
};

// A model is a query builder and a comparator: a candidate's score is the comparison of its vector with the
// query's row. The builder is written on the tape, so it needs no backward code.
class Model {
 public:
  Model(RowLayout entities, RowLayout relations, Comparison comparison)
      : entities_(entities), relations_(relations), comparator_(Comparator::of(comparison)) {}
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model() = default;

  RowLayout entities() const { return entities_; }
  RowLayout relations() const { return relations_; }
  const Comparator& comparator() const { return comparator_; }

  // Returns the result of its last operation.
  virtual Var query(const QueryInputs& inputs) const = 0;

  // Whether a relation is a direction among the entities, and so can be drawn as an arrow.
  virtual bool relationsTranslate() const { return false; }

  // The score of one fact, for a model that must not leave its rounding to the tail query.
  virtual std::optional<float> scoreFact(const float* /*head*/, const float* /*relation*/,
                                         const float* /*tail*/) const {
    return std::nullopt;
  }

 private:
  RowLayout entities_;
  RowLayout relations_;
  const Comparator& comparator_;
};

struct ModelType {
  std::string_view name;
  std::string_view title;
  std::string_view formula;
  std::string_view idea;
  std::unique_ptr<Model> (*make)(const Options&);
};

template <class M>
std::unique_ptr<Model> makeModel(const Options& options) {
  return std::make_unique<M>(options);
}

// The registry.
std::span<const ModelType> modelTypes();

inline std::unique_ptr<Model> modelFor(const Options& options) {
  return modelTypes()[options.choice<size_t>("model")].make(options);
}

}  // namespace triplelab
