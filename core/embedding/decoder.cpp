#include "embedding/decoder.h"

#include "base/error.h"
#include "base/sorted.h"
#include "kernels/lanes.h"

namespace triplelab {

BuiltQueries Decoder::build(Tape& tape, std::span<const Query> queries) const {
  tape.clear();
  const std::span<Id> anchorIds = tape.ids(countOf(queries));
  const std::span<Id> relationOfQuery = tape.ids(countOf(queries));
  std::span<Id> relationRows = tape.ids(countOf(queries));
  int distinct = 0;
  for (size_t i = 0; i < queries.size(); ++i) {
    assert(queries[i].side == queries.front().side);
    if (i == 0 || queries[i].relation != queries[i - 1].relation)
      relationRows[distinct++] = relationRow(queries[i]);
    anchorIds[i] = queries[i].anchor;
    relationOfQuery[i] = distinct - 1;
  }
  relationRows = relationRows.first(distinct);

  const QueryInputs inputs{reciprocal ? Side::Tail : queries.front().side,
                           tape.input(entities.pick(anchorIds)), tape.input(relations.pick(relationRows)),
                           relationOfQuery};
  return {model.query(inputs), inputs.anchors, inputs.relations, relationRows};
}

std::vector<float> Decoder::scoreAll(const Query& query) const {
  Tape tape;
  std::vector<float> scores(entities.count);
  model.comparator().score(build(tape, {&query, 1}).rows.value[0], entities, scores.data());
  requireFinite(scores);
  return scores;
}

float Decoder::scoreFact(const Fact& fact) const {
  const auto fromSide = [&](Side side) {
    const Query query = fact.query(side);
    const float* answer = entities[fact.at(side)];
    if (const auto own = model.scoreFact(entities[query.anchor], relations[relationRow(query)], answer))
      return *own;
    thread_local Tape tape;
    return model.comparator().scorePair(build(tape, {&query, 1}).rows.value[0], answer, entities.width);
  };
  const float score = reciprocal ? (fromSide(Side::Tail) + fromSide(Side::Head)) / 2 : fromSide(Side::Tail);
  requireFinite({&score, 1});
  return score;
}

void cutBySide(std::span<const Query> queries, int most, std::vector<Range>& pieces) {
  pieces.clear();
  const int heads = countLeading(countOf(queries), [&](int i) { return queries[i].side == Side::Head; });
  for (const Range side : {Range{0, heads}, Range{heads, countOf(queries)}}) {
    for (int first = side.begin; first < side.end; first += most) {
      pieces.push_back({first, std::min(first + most, side.end)});
    }
  }
}

void requireFinite(std::span<const float> scores) {
  LaneSum zero;  // Infinity and NaN times zero are NaN.
  forEachLane(countOf(scores), [&]<class T>(int i) { zero += load<T>(&scores[i]) * 0.0F; });
  if (zero.total() != 0)
    fail(ErrorCode::Diverged, "The model has diverged: some of its scores are not finite.");
}

}  // namespace triplelab
