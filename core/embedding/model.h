#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/options.h"
#include "embedding/layout.h"
#include "graph/fact.h"
#include "kernels/comparator.h"
#include "learning/operations.h"

namespace triplelab {

// Queries for one side, to be turned into rows.
struct QueryInputs {
  Side side;
  Var anchors;    // A row for each query.
  Var relations;  // A row for each relation among the queries, so that work on a relation is done once.
  Var shared;     // The table that holds the model's shared tensors.
  std::span<const Id> relationOfQuery;

  bool asksForTails() const { return side == Side::Tail; }
  // From a row for each relation to a row for each query.
  Var perQuery(const Var& byRelation) const { return gather(byRelation, relationOfQuery); }
  Var tensor(const SharedTensor& tensor) const {
    return {shared.tape, tensor.in(shared.value), tensor.in(shared.gradient)};
  }
};

// A model is a query builder and a comparator: a candidate's score is the comparison of its vector with the
// query's row. The builder is written on the tape, so it needs no backward code.
class Model {
 public:
  Model(RowLayout entities, RowLayout relations, Comparison comparison, float sharedPace = 1)
      : Model(std::move(entities), std::move(relations), Comparator::of(comparison), sharedPace) {}
  Model(RowLayout entities, RowLayout relations, const Comparator& comparator, float sharedPace = 1)
      : entities_(std::move(entities)),
        relations_(std::move(relations)),
        shared_(sharedPace),
        comparator_(comparator) {}
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model() = default;

  const RowLayout& entities() const { return entities_; }
  const RowLayout& relations() const { return relations_; }
  // The parameters that belong to no entity or relation.
  const SharedLayout& shared() const { return shared_; }
  const Comparator& comparator() const { return comparator_; }

  // Returns the result of its last operation.
  virtual Var query(const QueryInputs& inputs) const = 0;

  // About how many numbers the builder puts on the tape for each query, and for each relation among them.
  struct TapeUse {
    int perQuery;
    int perRelation;
  };
  virtual TapeUse tapeUse() const {
    return {3 * comparator_.queryWidth(entities_.width), 3 * relations_.width};
  }

  // How many numbers at the start of an entity's row are its place in space.
  virtual int pointWidth() const { return entities_.width; }
  // Whether a relation is a direction among the entities, and so can be drawn as an arrow.
  virtual bool relationsTranslate() const { return false; }

  // The score of one fact, for a model that must not leave its rounding to the tail query.
  virtual std::optional<float> scoreFact(const float* /*head*/, const float* /*relation*/,
                                         const float* /*tail*/) const {
    return std::nullopt;
  }

  // For a model whose relations are regions: whether the fact lies in its relation's.
  virtual std::optional<bool> encloses(const float* /*head*/, const float* /*relation*/,
                                       const float* /*tail*/) const {
    return std::nullopt;
  }

 protected:
  SharedTensor share(const char* name, int rows, int width, float deviation) {
    return shared_.add(name, rows, width, deviation);
  }

 private:
  RowLayout entities_;
  RowLayout relations_;
  SharedLayout shared_;
  const Comparator& comparator_;
};

enum class Family : uint8_t { Translational, Bilinear, Neural, Typed };

// Where a model's defaults part from those of its kind, as factors. They were chosen by validation MRR.
struct Tuning {
  double dimension = 1;
  double learningRate = 1;
  double margin = 1;
  double regularisation = 1;
  double epochs = 1;  // On graphs that are neither toys nor large, to keep a costly model within seconds.
  // A model with a matrix or a network between its vectors would move their scale into that.
  bool penalisesQueries = false;
};

struct ModelType {
  std::string_view name;
  std::string_view title;
  Family family;
  std::string_view formula;
  std::string_view idea;
  std::unique_ptr<Model> (*make)(const Options&);
  Tuning tuning = {};
  // It has no head query of its own, so it needs reciprocal relations.
  bool asksForTailsOnly = false;
};

template <class M>
std::unique_ptr<Model> makeModel(const Options& options) {
  return std::make_unique<M>(options);
}

// The built-in models.
std::span<const ModelType> modelTypes();

// One of those, or the type of the scores that users type.
const ModelType& modelTypeIn(const Options& options);

inline std::unique_ptr<Model> modelFor(const Options& options) { return modelTypeIn(options).make(options); }

}  // namespace triplelab
