#include "analysis/patterns/surest_tail.h"

#include <cmath>

#include "learning/lookup_table.h"

namespace triplelab {
namespace {

float overlapOf(std::span<const float> a, std::span<const float> b) {
  return Comparator::of(Comparison::Dot).scorePair(a.data(), b.data(), countOf(a));
}

// The direction, of length 1, in which the tail's score rises fastest.
std::vector<float> uphill(const Decoder& decoder, const Query& query, std::span<const float> tail) {
  const Comparator& comparator = decoder.model.comparator();
  Tape tape;
  const WeightedRow pair{decoder.build(tape, {&query, 1}).rows.value[0], 1};
  std::vector<float> direction(tail.size());
  comparator.addCandidateGradient(tail.data(), {&pair, 1}, countOf(tail), direction.data(), direction.data());
  normalise(direction);
  return direction;
}

}  // namespace

float scoreWithTail(const Decoder& decoder, const Query& query, std::span<const float> tail) {
  Tape tape;
  return decoder.model.comparator().scorePair(decoder.build(tape, {&query, 1}).rows.value[0], tail.data(),
                                              countOf(tail));
}

std::vector<float> surestTail(const Decoder& decoder, const Fact& fact, Id other, float threshold) {
  constexpr int kSteps = 20;
  const Query held = fact.query(Side::Tail);
  const Query missing{fact.head, other, Side::Tail};
  std::vector<float> tail(decoder.entities[fact.tail], decoder.entities[fact.tail] + decoder.entities.width);
  float stride = std::sqrt(overlapOf(tail, tail)) / 2;
  for (int step = 0; step < kSteps; ++step) {
    std::vector<float> moved = uphill(decoder, held, tail);
    const std::vector<float> barred = uphill(decoder, missing, tail);
    const float overlap = overlapOf(moved, barred);
    for (size_t i = 0; i < tail.size(); ++i) moved[i] = tail[i] + stride * (moved[i] - overlap * barred[i]);
    if (decoder.model.entities().numbers == Numbers::Direction) normalise(moved);
    if (scoreWithTail(decoder, held, moved) > scoreWithTail(decoder, held, tail) &&
        scoreWithTail(decoder, missing, moved) < threshold) {
      tail = moved;
    } else {
      stride /= 2;
    }
  }
  return tail;
}

}  // namespace triplelab
