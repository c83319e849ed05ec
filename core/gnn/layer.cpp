#include "gnn/layer.h"

namespace triplelab::gnn {
namespace {

constexpr float kAttentionSlope = 0.2F;

// Each head's dot product of its piece of a row with its piece of `vector`.
Var headScores(const Var& rows, const Var& vector, int heads) {
  return reshape(sum(reshape(scaleColumns(rows, vector, {}), rows.width() / heads)), heads);
}

Var ofReceivers(const Var& x, const Messages& messages) {
  return messages.own.entryCount() > 0 ? sparseProduct(messages.own, x)
                                       : firstRows(x, messages.weights.rows().count());
}

}  // namespace

Layer::Layer(const std::string& name, const LayerSettings& settings, Shape shape, Weights& weights)
    : settings_(settings),
      shape_(shape),
      normalises_(settings.normalisation != Normalisation::None &&
                  (shape.activates || settings.kind == LayerKind::Gin)) {
  const auto named = [&](const char* part) { return concat(name, ".", part); };
  const int width = shape.outputs;
  // GIN's hidden layer is as wide as the vectors, even where it ends in a few outputs.
  const int inner = settings.kind == LayerKind::Gin ? settings.dimension : width;
  const int pieces = std::max(settings.bases, settings.slots());
  transform_ = weights.addRandom(named("weight"), shape.inputs, pieces * inner, pieces);
  if (settings.kind != LayerKind::Lookup) bias_ = weights.addFilled(named("bias"), inner, 0);
  if (settings.kind == LayerKind::Gat) {
    heads_ = width == settings.dimension ? settings.attentionHeads : 1;
    speaking_ = weights.addRandom(named("attention.sender"), 1, width, heads_);
    hearing_ = weights.addRandom(named("attention.receiver"), 1, width, heads_);
  }
  if (settings.bases > 0) {
    coefficients_ = weights.addRandom(named("coefficients"), settings.edgeTypes, settings.bases);
    own_ = weights.addRandom(named("own"), shape.inputs, width);
  }
  if (settings.kind == LayerKind::Gin) {
    second_ = weights.addRandom(named("second.weight"), inner, width);
    secondBias_ = weights.addFilled(named("second.bias"), width, 0);
  }
  if (shape.skips && (shape.inputs != width || shape.sparse))
    projection_ = weights.addRandom(named("skip"), shape.inputs, width);
  if (!normalises_) return;
  scale_ = weights.addFilled(named("scale"), inner, 1);
  shift_ = weights.addFilled(named("shift"), inner, 0);
  if (settings.normalisation != Normalisation::Batch) return;
  mean_ = weights.addFilled(named("mean"), inner, 0, false);
  variance_ = weights.addFilled(named("variance"), inner, 1, false);
}

Var Layer::apply(Pass& pass, const Messages& messages, LayerInput input) const {
  const Dropout dropped = pass.dropout(shape_.sparse ? settings_.inputDropout : settings_.dropout);
  const Var* const vectors = std::get_if<Var>(&input);
  const Var kept = vectors ? dropout(*vectors, dropped) : Var{};
  const auto times = [&](int tensor) {
    const Var& matrix = pass.weights[tensor];
    return vectors ? dense(kept, matrix)
                   : sparseProduct(*std::get<const SparseMatrix*>(input), matrix, {}, dropped);
  };

  const bool isGin = settings_.kind == LayerKind::Gin;
  Pass::Record record;
  record.sent = times(transform_);
  record.sent = reshape(record.sent, record.sent.width() / settings_.slots());
  if (settings_.bases > 0) record.own = ofReceivers(times(own_), messages);
  const Finish finish{bias_ ? std::optional(pass.weights[*bias_]) : std::nullopt,
                      (shape_.activates || isGin) && !normalises_};
  Var x = aggregate(pass, messages, finish, record);
  if (normalises_) x = normalise(pass, x);
  if (isGin) x = dense(x, pass.weights[second_], {pass.weights[secondBias_], shape_.activates});
  if (shape_.skips) x = x + ofReceivers(projection_ ? times(*projection_) : *vectors, messages);
  record.output = x;
  pass.records.push_back(record);
  return x;
}

Var Layer::aggregate(Pass& pass, const Messages& messages, const Finish& finish, Pass::Record& record) const {
  const Dropout dropped = pass.dropout(settings_.messageDropout);
  const Var& sent = record.sent;
  if (settings_.kind == LayerKind::Gat) {
    const Var hearing = headScores(ofReceivers(sent, messages), pass.weights[hearing_], heads_);
    const Var speaking = headScores(sent, pass.weights[speaking_], heads_);
    record.weights = dropout(attention(messages.weights, hearing, speaking, kAttentionSlope), dropped);
    return weightedProduct(messages.weights, Transpose::No, *record.weights, sent, finish);
  }
  if (!record.own) return sparseProduct(messages.weights, sent, finish, dropped);
  record.weights = sparseProduct(messages.types, pass.weights[coefficients_], {}, dropped);
  const Var byBasis = weightedProduct(messages.weights, Transpose::No, *record.weights, sent);
  const Var total = sumPieces(byBasis, settings_.bases) + *record.own;
  return scaleColumns(total, constant(pass.tape, 1, total.width(), 1), finish);
}

// Ends in the ReLU.
Var Layer::normalise(Pass& pass, const Var& x) const {
  const Var& scale = pass.weights[scale_];
  const Finish finish{pass.weights[shift_], true};
  if (settings_.normalisation == Normalisation::Layer) return scaleColumns(standardiseRows(x), scale, finish);
  if (pass.trains()) {
    const Rows moments = pass.tape.scratch(2, x.width());
    pass.moments.push_back({mean_, variance_, moments, x.rows()});
    return scaleColumns(standardiseColumns(x, moments), scale, finish);
  }
  const Var factor =
      scale / sqrt(pass.weights[variance_] + constant(pass.tape, 1, x.width(), kLeastVariance));
  return scaleColumns(x, factor, {pass.weights[shift_] - pass.weights[mean_] * factor, true});
}

}  // namespace triplelab::gnn
