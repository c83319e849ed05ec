#pragma once

#include "base/random.h"
#include "learning/network_operations.h"

namespace triplelab::gnn {

// One run through a network.
struct Pass {
  // What a layer computed on the way, for those who look inside.
  struct Record {
    Var sent;                    // A row for each slot of each sender.
    std::optional<Var> weights;  // Of the messages, if they are learned.
    std::optional<Var> own;      // The receiver's own term, if it is not among the messages.
    Var output;
  };

  // The moments of a batch, on their way into a tensor of running statistics.
  struct Moments {
    int mean;
    int variance;
    ConstRows ofBatch;
    int rows;
  };

  // With random numbers, it is a training pass.
  void begin(std::optional<Random> randomNumbers) {
    tape.clear(randomNumbers ? Tape::Use::BothWays : Tape::Use::ForwardOnly);
    records.clear();
    moments.clear();
    random = randomNumbers;
  }

  bool trains() const { return random.has_value(); }
  Dropout dropout(float rate) {
    return random ? Dropout{rate, static_cast<uint32_t>(random->bits())} : Dropout{};
  }

  Tape tape;
  std::vector<Var> weights;
  std::optional<Random> random;
  std::vector<Record> records;
  std::vector<Moments> moments;
};

}  // namespace triplelab::gnn
