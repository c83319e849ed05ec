#pragma once

#include "gnn/network.h"

namespace triplelab::gnn {

// How one node's vector comes about, with the numbers of a pass without dropout.
struct Trace {
  struct Message {
    Id sender;
    // One for each attention head, or else one.
    std::vector<float> weights;
    std::vector<float> values;  // Already weighted.
  };

  struct Step {
    std::vector<Message> messages;
    std::vector<float> bias;
    std::vector<float> sum;     // Of the messages and the bias.
    std::vector<float> output;  // After whatever the layer does to the sum.
  };

  Trace(const Network& network, const MessageGraph& shown, Id node);

  // The node itself, the nodes one hop away, and so on.
  Ragged<Id> field;
  std::vector<FeatureValue> input;
  std::vector<Step> steps;
};

// Every node's vector.
Matrix nodeVectors(const Network& network);

}  // namespace triplelab::gnn
