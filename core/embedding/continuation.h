#pragma once

#include "embedding/trainer.h"

namespace triplelab {

// Hands a run on to a fresh model for another graph, made with the same options. Labels that both graphs have
// keep their vectors and optimiser state. Fails if the new graph holds out a fact that the model trained on.
void continueRun(Embedding& from, const Trainer& fromTrainer, Embedding& to, Trainer& toTrainer);

}  // namespace triplelab
