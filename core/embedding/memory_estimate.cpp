#include "embedding/memory_estimate.h"

#include <algorithm>

namespace triplelab {

double estimateBytes(const KnowledgeGraph& graph, const Model& model, const Settings& settings) {
  const double entities = graph.entities().size();
  const double relations = graph.relations().size() * (settings.reciprocal ? 2 : 1);
  const double width = model.entities().width;
  // The parameters, the best ones so far, their 16-bit copy for ranking, and the optimiser's state.
  const double copies = 2.5 + Optimiser::stateSize(settings.optimiser);
  const double shared = 1.0 * model.shared().tableRows() * SharedLayout::kTableWidth;
  double numbers = copies * (entities * width + relations * model.relations().width + shared);

  const bool sampled = settings.training == Training::Sampled;
  const bool closedWorld = settings.training == Training::Labelled && settings.closedWorld;
  const auto listed = static_cast<double>(graph.facts(Part::Train).size() + graph.facts(Part::False).size());
  const double queries =
      std::min<double>(settings.batchSize, closedWorld ? entities * relations : 2 * listed);
  // Each chunk of a step, and each block of the ranker, has its own tape. Each variable has a gradient.
  constexpr double kRankedAtOnce = 512;
  const double tapes = queries / 16 + 10;
  const Model::TapeUse use = model.tapeUse();
  numbers += 2 * (queries + kRankedAtOnce) * use.perQuery + tapes * shared +
             2 * std::min(queries + kRankedAtOnce, tapes * relations) * use.perRelation;

  double negatives = settings.training == Training::OneVsAll || closedWorld ? entities : 0;
  if (sampled) negatives = settings.negatives;
  if (settings.closedWorldSample > 0) negatives = settings.closedWorldSample;
  if (!model.comparator().isDot() || settings.closedWorldSample > 0 ||
      (sampled && !settings.drawsCommonNegatives(graph))) {
    constexpr double kNumbersPerPair = 12;  // Its id, score, weight and note, in vectors with room to grow.
    numbers += queries * negatives * kNumbersPerPair;
  } else {
    numbers += negatives * (queries + 3 * width);
  }
  return numbers * sizeof(float);
}

}  // namespace triplelab
