#pragma once

#include "gnn/task.h"

namespace triplelab::gnn {

// Defaults come in two rounds, since the later ones follow the inputs that the first ones choose.
Options chooseInputs(Options options, const Task& task);
Options chooseRemaining(Options options, const Task& task, bool inputIsBag);

}  // namespace triplelab::gnn
