#pragma once

#include <cstdint>

#include "base/rows.h"

namespace triplelab {

// Gives each node a vector and takes back the gradients of those vectors. A decoder cannot tell whether a
// lookup table or a network is behind it.
class Encoder {
 public:
  Encoder() = default;
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  virtual ~Encoder() = default;

  virtual ConstRows vectors() const = 0;

  // Before a step reads the vectors. Steps count from 0.
  virtual void beginStep(int64_t step) = 0;
  // These rows are about to receive their gradients.
  virtual void prefetch(std::span<const Id> /*rows*/) const {}
  // The whole gradient of one vector, at most once a step, and after the step's last read of that vector.
  // Threads may deliver different rows at the same time.
  virtual void receive(Id row, const float* gradient) = 0;
  // Returns false if the step diverged.
  virtual bool endStep() = 0;
};

}  // namespace triplelab
