#include "gnn/merged_field.h"

#include <bit>

#include "base/random.h"

namespace triplelab::gnn {
namespace {

// A row's hash is the sum of these, so the order of its entries does not count. Two of a batch's rows collide
// with a chance of 2⁻⁶⁴.
uint64_t hashOf(Id column, float weight, int type = 0) {
  const uint64_t entry = static_cast<uint64_t>(column) << 32 | std::bit_cast<uint32_t>(weight);
  return Random::mix(Random::mix(entry) + type + 1);
}

}  // namespace

bool MergedField::paint(uint64_t hash) {
  const auto [place, isNew] = palette_.try_emplace(hash, countOf(palette_));
  colours_.push_back(place->second);
  return isNew;
}

void MergedField::merge(const Field& field, const SparseMatrix& features, const LayerSettings& settings) {
  mergeInputs(features.rows());
  features_.finish(features.columns().count());
  messages_.resize(settings.layers);
  for (int layer = 0; layer < settings.layers; ++layer)
    mergeLayer(field.messages(layer), settings, messages_[layer]);
  expansion_.clear();
  for (const Id colour : colours_) expansion_.addRow(colour, 1);
  expansion_.finish(countOf(palette_));
}

void MergedField::mergeInputs(const SparseLines& features) {
  palette_.clear();
  colours_.clear();
  features_.clear();
  for (int row = 0; row < features.count(); ++row) {
    const Range entries = features.range(row);
    uint64_t hash = 0;
    for (int k = entries.begin; k < entries.end; ++k) hash += hashOf(features.others[k], features.weights[k]);
    if (!paint(hash)) continue;
    for (int k = entries.begin; k < entries.end; ++k) features_.add(features.others[k], features.weights[k]);
    features_.endRow();
  }
}

void MergedField::mergeLayer(const Messages& all, const LayerSettings& settings, Messages& merged) {
  const SparseLines& lines = all.weights.rows();
  const int inputs = countOf(palette_);
  const int slots = settings.slots();
  const auto columnOf = [&](int k) {
    return earlierColours_[lines.others[k] / slots] * slots + lines.others[k] % slots;
  };
  const auto typeOf = [&](int k) { return settings.bases > 0 ? all.types.rows().others[k] : 0; };
  earlierColours_.swap(colours_);
  colours_.clear();
  palette_.clear();
  for (SparseMatrix* matrix : {&merged.weights, &merged.types, &merged.own}) matrix->clear();
  for (int row = 0; row < lines.count(); ++row) {
    const Range entries = lines.range(row);
    uint64_t hash = hashOf(earlierColours_[row], 0);
    for (int k = entries.begin; k < entries.end; ++k)
      hash += hashOf(columnOf(k), lines.weights[k], typeOf(k));
    if (!paint(hash)) continue;
    for (int k = entries.begin; k < entries.end; ++k) {
      merged.weights.add(columnOf(k), lines.weights[k]);
      if (settings.bases > 0) merged.types.addRow(typeOf(k), lines.weights[k]);
    }
    merged.weights.endRow();
    merged.own.addRow(earlierColours_[row], 1);
  }
  merged.weights.finish(inputs * slots);
  merged.types.finish(settings.edgeTypes);
  merged.own.finish(inputs);
}

}  // namespace triplelab::gnn
