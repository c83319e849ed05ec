#include "logic/query_search.h"

namespace triplelab {

QuerySearch::QuerySearch(Evidence& evidence, const ConjunctiveQuery& query, int listed)
    : evidence_(evidence),
      query_(query),
      listed_(listed),
      solutions_(evidence.facts(), query.condition, countOf(query.variables)) {
  evidence.want(query.condition);
}

bool QuerySearch::isNew(const Assignment& assignment) {
  if (query_.asked == countOf(query_.variables)) return true;
  if (countOf(seen_) > kMaxFacts)
    fail(ErrorCode::TooLarge, "The query has more than ", kMaxFacts, " answers, which is the limit.");
  return seen_.emplace(reinterpret_cast<const char*>(assignment.data()), query_.asked * sizeof(Id)).second;
}

bool QuerySearch::advance(const Deadline& deadline) {
  Pacer pacer(deadline);
  if (!evidence_.load(pacer)) return false;
  for (Search search; (search = solutions_.next(pacer)) != Search::Done;) {
    if (search == Search::Paused) return false;
    const Assignment& assignment = solutions_.assignment();
    if (isNew(assignment) && ++count_ <= listed_)
      answers_.push_back({assignment, factsOf(solutions_.clause(), assignment)});
    if (query_.asked == 0) break;
  }
  return true;
}

}  // namespace triplelab
