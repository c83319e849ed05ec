#include "logic/join.h"

#include <algorithm>
#include <bit>

namespace triplelab {
namespace {

uint32_t bitOf(const Term& term) { return term.isVariable ? 1U << term.id : 0; }
uint32_t bitsOf(const Literal& literal) { return bitOf(literal.head) | bitOf(literal.tail); }

}  // namespace

Join::Join(const FactStore& facts, const Clause& clause, int variables, const Literal* seed)
    : facts_(&facts) {
  Clause open = clause;
  if (seed) {
    seed_ = *seed;
    open.erase(open.begin() + (seed - clause.data()));
  }
  plan(std::move(open), variables, seed ? bitsOf(*seed) : 0);
  if (seed) {
    depth_ = -1;
  } else {
    enter();
  }
}

// Tests come as early as they can, and then the atom with the fewest unknowns and the fewest facts.
void Join::plan(Clause open, int variables, uint32_t known) {
  constexpr double kMostTries = 1e9;
  const auto isKnown = [&](const Term& term) { return (bitOf(term) & ~known) == 0; };
  const auto cost = [&](const Literal& literal) {
    const int unknowns = (isKnown(literal.head) ? 0 : 1) + (isKnown(literal.tail) ? 0 : 1);
    if (unknowns > 0 && !literal.needsFact()) return std::pair(3, 0);
    return std::pair(unknowns, literal.isAtom() ? facts_->sizeOf(literal.relation) : 0);
  };
  double tries = 1;
  while (!open.empty() || std::popcount(known) < variables) {
    const auto best = std::ranges::min_element(open, {}, cost);
    const int unknowns = best == open.end() ? 3 : cost(*best).first;
    if (unknowns == 3) {
      const Term variable{std::countr_one(known), true};
      steps_.push_back({Step::Kind::TryEntities, {variable, Literal::kEquality, variable}});
      tries *= facts_->entityCount();
    } else {
      const auto find = isKnown(best->head) ? Step::Kind::FindTails : Step::Kind::FindHeads;
      steps_.push_back({std::array{Step::Kind::Test, find, Step::Kind::Scan}[unknowns], *best});
      open.erase(best);
    }
    known |= bitsOf(steps_.back().literal);
  }
  if (tries <= kMostTries) return;
  fail(ErrorCode::TooLarge, "Variables that stand in no positive atom must try every entity, which makes ",
       tries, " combinations; the limit is ", kMostTries, ". Add an atom that says what they are.");
}

void Join::restartFrom(const Fact& fact) {
  depth_ = bind(seed_, fact) ? 0 : -1;
  if (depth_ == 0) enter();
}

bool Join::bind(const Literal& literal, const Fact& fact) {
  if (literal.head.isVariable) assignment_[literal.head.id] = fact.head;
  if (literal.tail.isVariable) assignment_[literal.tail.id] = fact.tail;
  return literal.in(assignment_) == fact;
}

void Join::enter() {
  if (depth_ == countOf(steps_)) return;
  Step& step = steps_[depth_];
  const Fact known = step.literal.in(assignment_);
  if (step.kind == Step::Kind::Test) {
    step.cursor = facts_->holds(step.literal, assignment_) ? 0 : FactStore::kNone;
  } else if (step.kind == Step::Kind::TryEntities) {
    step.cursor = facts_->entityCount() > 0 ? 0 : FactStore::kNone;
  } else if (step.kind == Step::Kind::Scan) {
    step.cursor = facts_->firstOf(known.relation);
  } else {
    step.cursor = facts_->firstOf(known.query(step.kind == Step::Kind::FindHeads ? Side::Head : Side::Tail));
  }
}

// Uses the step's next candidate, and says whether it fits.
bool Join::take(Step& step) {
  const int at = step.cursor;
  if (step.kind == Step::Kind::Test) {
    step.cursor = FactStore::kNone;
    return true;
  }
  if (step.kind == Step::Kind::TryEntities) {
    step.cursor = at + 1 < facts_->entityCount() ? at + 1 : FactStore::kNone;
    assignment_[step.literal.head.id] = at;
    return true;
  }
  step.cursor = step.kind == Step::Kind::Scan
                    ? facts_->nextInRelation(at)
                    : facts_->nextAnswer(at, step.kind == Step::Kind::FindHeads ? Side::Head : Side::Tail);
  return bind(step.literal, (*facts_)[at]);
}

Search Join::next(Pacer& pacer) {
  while (depth_ >= 0) {
    if (!pacer.step()) return Search::Paused;
    if (depth_ == countOf(steps_)) {
      --depth_;
      return Search::Found;
    }
    if (steps_[depth_].cursor == FactStore::kNone) {
      --depth_;
    } else if (take(steps_[depth_])) {
      ++depth_;
      enter();
    }
  }
  return Search::Done;
}

Search Solutions::next(Pacer& pacer) {
  while (clause_ < condition_.size()) {
    if (!join_) join_.emplace(facts_, clause(), variables_);
    const Search search = join_->next(pacer);
    if (search == Search::Paused) return search;
    if (search == Search::Done) {
      join_.reset();
      ++clause_;
      continue;
    }
    assignment_ = join_->assignment();
    const auto foundIt = [&](const Clause& earlier) { return facts_.holds(earlier, assignment_); };
    if (std::ranges::none_of(std::span(condition_).first(clause_), foundIt)) return search;
  }
  return Search::Done;
}

}  // namespace triplelab
