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
                           tape.input(shared), relationOfQuery};
  return {model.query(inputs), inputs.anchors, inputs.relations, inputs.shared, relationRows};
}

std::vector<float> Decoder::scoreAll(const Query& query) const {
  Tape tape;
  std::vector<float> scores(entities.count);
  model.comparator().score(build(tape, {&query, 1}).rows.value[0], entities, scores.data());
  requireFinite(scores);
  return scores;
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
  if (!allFinite(scores))
    fail(ErrorCode::Diverged, "The model has diverged: some of its scores are not finite.");
}

}  // namespace triplelab
