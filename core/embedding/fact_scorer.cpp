#include "embedding/fact_scorer.h"

namespace triplelab {

FactScorer::FactScorer(const Decoder& decoder, std::span<const Fact> facts)
    : decoder_(decoder), asked_(facts), bySlot_(asked_.slots.size()) {
  constexpr int kQueriesPerPiece = 64;
  cutBySide(asked_.queries, kQueriesPerPiece, pieces_);
}

bool FactScorer::advance(const Deadline& deadline) {
  if (!loop_.run(countOf(pieces_), deadline, [&](int piece) { score(pieces_[piece]); })) return false;
  for (size_t slot = 0; slot < bySlot_.size(); slot += 2)
    scores_.push_back(decoder_.reciprocal ? (bySlot_[slot + 1] + bySlot_[slot]) / 2 : bySlot_[slot + 1]);
  requireFinite(scores_);
  return true;
}

void FactScorer::score(Range queries) {
  if (asked_.queries[queries.begin].side == Side::Head && !decoder_.reciprocal) return;
  Tape tape;
  const ConstRows rows =
      decoder_.build(tape, slice(std::span<const Query>(asked_.queries), queries)).rows.value;
  const Model& model = decoder_.model;
  for (int i = queries.begin; i < queries.end; ++i) {
    const Query& query = asked_.queries[i];
    const float* answer = decoder_.entities[asked_.answers[i]];
    const auto own = model.scoreFact(decoder_.entities[query.anchor],
                                     decoder_.relations[decoder_.relationRow(query)], answer);
    bySlot_[asked_.slots[i]] =
        own ? *own : model.comparator().scorePair(rows[i - queries.begin], answer, decoder_.entities.width);
  }
}

}  // namespace triplelab
