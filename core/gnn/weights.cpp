#include "gnn/weights.h"

#include <cmath>

#include "base/parallel.h"
#include "kernels/lanes.h"

namespace triplelab::gnn {

int Weights::addRandom(std::string name, int rows, int width, int pieces, float gain) {
  const int fans = rows + width / pieces;
  tensors_.push_back({std::move(name), rows, width, 0, gain * std::sqrt(6 / static_cast<float>(fans)), true});
  return countOf(tensors_) - 1;
}

int Weights::addFilled(std::string name, int width, float value, bool learns) {
  tensors_.push_back({std::move(name), 1, width, value, 0, learns});
  return countOf(tensors_) - 1;
}

double Weights::numberCount() const {
  double count = 0;
  for (const Tensor& tensor : tensors_) count += 1.0 * tensor.rows * tensor.width;
  return count;
}

void Weights::allocate(uint64_t seed, Optimiser optimiser, float averaging) {
  averaging_ = averaging;
  for (const Tensor& tensor : tensors_) {
    Random random = Random(seed, Stream::Weights).forItem(tables_.size());
    LookupTable& table = tables_.emplace_back(tensor.rows, tensor.width, Numbers::Real, optimiser);
    for (float& value : table.parameters().values())
      value = tensor.start + (2 * random.uniform() - 1) * tensor.reach;
    if (averaging == 0) continue;
    averages_.emplace_back(tensor.rows, tensor.width, Numbers::Real, Optimiser(Optimiser::Kind::Sgd, 0))
        .parameters() = table.parameters();
  }
}

std::vector<NamedTable> Weights::tables() {
  std::vector<NamedTable> named;
  named.reserve(tensors_.size());
  for (size_t i = 0; i < tensors_.size(); ++i)
    named.push_back({tensors_[i].name.c_str(), &(averages_.empty() ? tables_ : averages_)[i]});
  return named;
}

void Weights::trainFromThose() {
  for (size_t i = 0; i < averages_.size(); ++i) tables_[i].parameters() = averages_[i].parameters();
}

void Weights::exchange(Archive& archive) {
  for (const auto& [name, table] : tables()) archive.parameters(name, table->parameters().rows());
  for (size_t i = 0; i < tensors_.size(); ++i) {
    archive.floats(concat("optimiser.", tensors_[i].name), tables_[i].state().rows());
    if (!averages_.empty())
      archive.parameters(concat("trained.", tensors_[i].name), tables_[i].parameters().rows());
  }
}

void Weights::putOn(Pass& pass) const {
  pass.weights.clear();
  for (const LookupTable& table : pass.trains() || averages_.empty() ? tables_ : averages_)
    pass.weights.push_back(pass.tape.input(table.vectors()));
}

// Early on, the past is short and counts for less.
void Weights::average(int64_t step) {
  const float kept = std::min(averaging_, static_cast<float>(step + 1) / static_cast<float>(step + 10));
  for (size_t i = 0; i < averages_.size(); ++i) {
    const std::span<float> values = averages_[i].parameters().values();
    scaleRow(values.data(), countOf(values), kept);
    addScaled(tables_[i].vectors().data, countOf(values), 1 - kept, values.data());
  }
}

bool Weights::update(std::span<const Var> variables, int64_t step, float decay) {
  bool sound = true;
  for (size_t i = 0; i < tensors_.size(); ++i) {
    if (!tensors_[i].learns) continue;
    const Var& variable = variables[i];
    LookupTable& table = tables_[i];
    table.beginStep(step);
    RowChunks(variable.rows(), 12 * variable.width()).run([&](int /*chunk*/, Range rows) {
      addScaled(variable.value[rows.begin], rows.size() * variable.width(), decay,
                variable.gradient[rows.begin]);
      for (Id row = rows.begin; row < rows.end; ++row) table.receive(row, variable.gradient[row]);
    });
    sound = table.endStep() && sound;
  }
  average(step);
  return sound;
}

}  // namespace triplelab::gnn
