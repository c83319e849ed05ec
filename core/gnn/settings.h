#pragma once

#include "gnn/task.h"
#include "learning/optimiser.h"

namespace triplelab::gnn {

std::span<const OptionSpec> networkOptions();

enum class LayerKind : uint8_t { Gcn, Sage, Gat, Gin, Rgcn, Mlp, Lookup };
enum class Normalisation : uint8_t { None, Layer, Batch };
enum class HeadKind : uint8_t { Linear, None, Concat, Dot, Bilinear, Mean, Max, Sum, DiffPool };

// What a node's input is made of. With none of these, it is the number 1.
struct InputParts {
  explicit InputParts(const Options& options);

  bool given;
  bool degree;
  bool identity;
};

// What a stack of layers needs to know.
struct LayerSettings {
  LayerKind kind = LayerKind::Gcn;
  int layers = 1;
  int dimension = 0;
  int attentionHeads = 1;
  int edgeTypes = 1;
  int bases = 0;
  Normalisation normalisation = Normalisation::None;
  bool skip = false;
  float dropout = 0;
  float inputDropout = 0;
  float messageDropout = 0;

  bool passesMessages() const { return kind < LayerKind::Mlp; }
  // Whether a training pass gives equal nodes equal vectors, whatever else is in the batch.
  bool trainsNodesAlike() const {
    return dropout + inputDropout + messageDropout == 0 && normalisation != Normalisation::Batch;
  }
  // A layer turns each node's vector into this many, and each message takes one of them. With bases, it mixes
  // all.
  int slots() const {
    if (kind == LayerKind::Rgcn && bases == 0) return edgeTypes + 1;
    return kind == LayerKind::Sage ? 2 : 1;
  }
};

// The kinds of message that R-GCN tells apart.
int countEdgeTypes(const AttributedGraph& graph, const Column* types, bool followsDirection);

// The options that training reads, as plain values. networkOptions() says what each means.
struct Settings {
  // Fails on options that contradict each other or the task.
  Settings(const Options& options, const Task& task);

  uint64_t seed;
  LayerSettings layers;
  HeadKind head;
  int clusters;
  const Column* edgeTypes;  // Or null.
  bool followsDirection;

  Optimiser::Kind optimiser;
  float learningRate;
  double rateDecay;
  float weightDecay;
  float averaging;
  int batchSize;
  bool redraw;
  int epochs;
  int validateEvery;
  bool selectsByLoss;
  int patience;
};

}  // namespace triplelab::gnn
