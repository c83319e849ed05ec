#include <array>

#include "embedding/models/boxe.h"
#include "embedding/models/complex.h"
#include "embedding/models/conve.h"
#include "embedding/models/distmult.h"
#include "embedding/models/expressive.h"
#include "embedding/models/pairre.h"
#include "embedding/models/quate.h"
#include "embedding/models/rescal.h"
#include "embedding/models/rotate.h"
#include "embedding/models/simple.h"
#include "embedding/models/transe.h"
#include "embedding/models/tucker.h"
#include "embedding/typed/typed_model.h"

namespace triplelab {

std::span<const ModelType> modelTypes() {
  static constexpr std::array kTypes{
      TransE::kType,  RotatE::kType, PairRE::kType, BoxE::kType,   ExpressivE::kType, DistMult::kType,
      ComplEx::kType, Rescal::kType, SimplE::kType, TuckER::kType, QuatE::kType,      ConvE::kType,
  };
  return kTypes;
}

const ModelType& modelTypeIn(const Options& options) {
  return options.is("model", kTypedModel.name) ? kTypedModel : modelTypes()[options.choice<size_t>("model")];
}

}  // namespace triplelab
