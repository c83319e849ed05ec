#pragma once

#include <cstdint>
#include <span>

#include "base/options.h"
#include "graph/knowledge_graph.h"
#include "kernels/comparator.h"
#include "learning/loss.h"
#include "learning/optimiser.h"
#include "learning/regulariser.h"

namespace triplelab {

std::span<const OptionSpec> embeddingOptions();

enum class Training : uint8_t { Sampled, OneVsAll, Labelled };
enum class Sampler : uint8_t { Uniform, Bernoulli, TypeConstrained, SelfAdversarial };
enum class Corrupt : uint8_t { Either, Alternating, Head, Tail };

constexpr bool isOneSided(Corrupt corrupt) { return corrupt == Corrupt::Head || corrupt == Corrupt::Tail; }

// The options that training reads, as plain values. embeddingOptions() says what each means.
struct Settings {
  // Fails on options that contradict each other.
  Settings(const Options& options, const Comparator& comparator);

  // Whether shared negatives come as one list. That cannot serve queries with their own pools or false facts,
  // which share their random numbers instead.
  bool drawsCommonNegatives(const KnowledgeGraph& graph) const {
    return shareNegatives && sampler != Sampler::TypeConstrained && graph.facts(Part::False).empty();
  }

  uint64_t seed;
  bool reciprocal;
  float initScale;

  Training training;
  Sampler sampler;
  Corrupt corrupt;
  int negatives;
  bool shareNegatives;
  bool filterNegatives;
  bool groupAnswers;
  bool closedWorld;
  int closedWorldSample;

  ContrastiveLoss loss;
  float negativeWeight;
  Regulariser regulariser;
  Optimiser::Kind optimiser;
  float learningRate;
  double rateDecay;

  int batchSize;
  int epochs;
  int validateEvery;
  int validationFacts;
  int patience;
};

}  // namespace triplelab
