#pragma once

#include "base/options.h"
#include "graph/attributed/attributed_graph.h"

namespace triplelab {

std::span<const OptionSpec> generatorOptions();

AttributedGraph generateGraph(Options options);

}  // namespace triplelab
