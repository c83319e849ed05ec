#include "analysis/patterns/sketch.h"

#include <algorithm>

#include "embedding/fact_scorer.h"
#include "kernels/lanes.h"
#include "learning/lookup_table.h"

namespace triplelab {
namespace {

void setRow(std::span<float> row, std::span<const float> values, const std::string& label) {
  if (values.size() != row.size() || !allFinite(values))
    fail(ErrorCode::InvalidData, "Expected ", row.size(), " finite numbers for ", quote(label), ", but got ",
         values.size(), allFinite(values) ? "." : " that are not all finite.");
  std::ranges::copy(values, row.begin());
}

}  // namespace

Sketch::Sketch(const Options& options, std::span<const std::string> entities,
               std::span<const std::string> relations)
    : model_(modelFor(options)) {
  const auto count = static_cast<double>(entities.size());
  const double facts = count * count * static_cast<double>(relations.size());
  if (facts == 0) fail(ErrorCode::InvalidData, "A sketch needs an entity and a relation.");
  if (facts > kMostFacts)
    fail(ErrorCode::TooLarge, "This sketch has ", facts, " facts to score; the limit is ", kMostFacts, ".");
  for (const std::string& label : entities) entities_.add(label);
  for (const std::string& label : relations) relations_.add(label);
  entityRows_.reshape(entities_.size(), model_->entities().width);
  relationRows_.reshape(relations_.size(), model_->relations().width);
  shared_.reshape(model_->shared().tableRows(), SharedLayout::kTableWidth);
}

void Sketch::setEntity(Id entity, std::span<const float> values) {
  setRow(entityRows_.rows().row(entity), values, entities_[entity]);
  if (model_->entities().numbers == Numbers::Direction) normalise(entityRows_.rows().row(entity));
}

void Sketch::setRelation(Id relation, std::span<const float> values) {
  setRow(relationRows_.rows().row(relation), values, relations_[relation]);
}

std::vector<Fact> Sketch::allFacts() const { return everyFact(entities_.size(), relations_.size()); }

std::vector<float> Sketch::scores() const { return scoreFacts(decoder(), allFacts()); }

std::vector<bool> Sketch::accepted(float threshold) const {
  const Decoder vectors = decoder();
  const std::vector<float> all = scores();
  std::vector<bool> verdicts;
  for (const Fact& fact : allFacts()) {
    const auto inside = model_->encloses(vectors.entities[fact.head], vectors.relations[fact.relation],
                                         vectors.entities[fact.tail]);
    verdicts.push_back(inside.value_or(all[verdicts.size()] >= threshold));
  }
  return verdicts;
}

std::vector<RuleReport> Sketch::check(const RuleSet& rules, float threshold, int examples) const {
  constexpr int64_t kMostSteps = 50'000'000;
  Evidence evidence(entities_.size(), rules.relations().size());
  const std::vector<Fact> facts = allFacts();
  const std::vector<bool> verdicts = accepted(threshold);
  for (size_t i = facts.size(); i-- > 0;) {
    if (verdicts[i]) evidence.facts().add(facts[i]);
  }
  RuleCheck check(evidence, rules.rules(), examples);
  Pacer pacer(Deadline::never(), kMostSteps);
  if (!check.run(pacer)) fail(ErrorCode::TooLarge, "The rules have too many instances in this sketch.");
  return check.reports();
}

}  // namespace triplelab
