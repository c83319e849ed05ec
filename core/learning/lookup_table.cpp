#include "learning/lookup_table.h"

#include <numbers>

#include "kernels/lanes.h"

namespace triplelab {

void LookupTable::randomise(Range rows, const Random& random, Numbers numbers, float deviation) {
  for (Id row = rows.begin; row < rows.end; ++row) {
    Random own = random.forItem(row);
    for (float& value : parameters_.rows().row(row)) {
      value = numbers == Numbers::Angles ? (2 * own.uniform() - 1) * std::numbers::pi_v<float>
                                         : own.bell() * deviation;
    }
  }
}

void LookupTable::prefetch(std::span<const Id> rows) const {
  if (staysInCache(vectors())) return;
  prefetchRows(parameters_.rows().pick(rows));
  prefetchRows(state_.rows().pick(rows));
}

void LookupTable::receive(Id row, const float* gradient) {
  const Rows parameters = parameters_.rows();
  if (!optimiser_.update(parameters[row], state_.rows()[row], gradient, parameters.width)) diverged_ = true;
}

}  // namespace triplelab
