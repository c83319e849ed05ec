#include <array>

#include "embedding/models/complex.h"
#include "embedding/models/distmult.h"
#include "embedding/models/rotate.h"
#include "embedding/models/transe.h"

namespace triplelab {

std::span<const ModelType> modelTypes() {
  static constexpr std::array kTypes{
      TransE::kType,
      RotatE::kType,
      DistMult::kType,
      ComplEx::kType,
  };
  return kTypes;
}

}  // namespace triplelab
