#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "embedding/decoder.h"
#include "logic/rule_check.h"

namespace triplelab {

// A model whose vectors were set by hand.
class Sketch {
 public:
  static constexpr int kMostFacts = 1'000'000;

  // All its vectors start at zero.
  Sketch(const Options& options, std::span<const std::string> entities,
         std::span<const std::string> relations);

  const Model& model() const { return *model_; }
  const Vocabulary& entities() const { return entities_; }
  const Vocabulary& relations() const { return relations_; }
  // These fail unless there are as many finite numbers as the model wants.
  void setEntity(Id entity, std::span<const float> values);
  void setRelation(Id relation, std::span<const float> values);
  Rows tensor(size_t i) { return model_->shared().tensors()[i].in(shared_.rows()); }
  Decoder decoder() const { return {*model_, entityRows_.rows(), relationRows_.rows(), shared_.rows()}; }

  // By relation, head and tail.
  std::vector<Fact> allFacts() const;
  std::vector<float> scores() const;
  // A fact is accepted inside its relation's region or, for a model without regions, from the threshold up.
  std::vector<bool> accepted(float threshold) const;
  // Of the accepted facts.
  std::vector<RuleReport> check(const RuleSet& rules, float threshold, int examples) const;

 private:
  std::unique_ptr<Model> model_;
  Vocabulary entities_{"entity"};
  Vocabulary relations_{"relation"};
  Matrix entityRows_;
  Matrix relationRows_;
  Matrix shared_;
};

}  // namespace triplelab
