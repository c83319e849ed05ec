#include "support.h"

#include <sstream>

#include "embedding/fact_scorer.h"
#include "graph/graph_builder.h"
#include "logic/parser.h"

namespace triplelab {

Options optionsFrom(std::span<const OptionSpec> specs, const std::string& words) {
  Options options(specs);
  std::istringstream stream(words);
  for (std::string word; stream >> word;) {
    const std::string name = word.substr(0, word.find('='));
    const std::string value = word.substr(name.size() + 1);
    char* end = nullptr;
    const double number = std::strtod(value.c_str(), &end);
    if (*end == '\0') {
      options.set(name, number);
    } else if (value == "true" || value == "false") {
      options.set(name, value == "true");
    } else {
      options.set(name, value);
    }
  }
  return options;
}

Graph graphOf(const std::string& text, const std::string& split) {
  const bool hasOwnSplit = text.find("[train]") != std::string::npos;
  GraphBuilder builder(optionsFrom(splitOptions(), hasOwnSplit ? "" : split));
  Parser(text, builder).finish();
  builder.finish();
  return builder.graph();
}

Graph randomGraph(int entities, int relations, int facts, uint64_t seed) {
  std::vector<std::string> labels(entities);
  for (int i = 0; i < entities; ++i) labels[i] = concat("e", i);
  GraphBuilder builder;
  builder.declare(labels, {});
  Random random(seed, Stream::Split);
  for (int i = 0; i < facts; ++i) {
    const uint32_t head = random.below(entities);
    const uint32_t relation = random.below(relations);
    // Few tails for each head and relation, so that queries have several answers and something to learn.
    const uint32_t tail = (head * (relation + 1) + random.below(4)) % entities;
    builder.add(labels[head], concat("r", relation), labels[tail], kParts[std::max(0, 10 * i / facts - 7)]);
  }
  builder.finish();
  return builder.graph();
}

Fact factOf(const KnowledgeGraph& graph, const char* head, const char* relation, const char* tail) {
  return {graph.entities().idOf(head), graph.relations().idOf(relation), graph.entities().idOf(tail)};
}

Matrix randomMatrix(int rows, int width, uint64_t seed, float scale) {
  Matrix matrix(rows, width);
  Random random(seed, Stream::Entities);
  for (float& value : matrix.values()) value = random.bell() * scale;
  return matrix;
}

std::vector<double> asDoubles(std::span<const float> values) { return {values.begin(), values.end()}; }

double slopeOf(const std::function<double()>& f, double& number) {
  constexpr double kStep = 1e-7;
  const double original = number;
  number = original + kStep;
  const double above = f();
  number = original - kStep;
  const double below = f();
  number = original;
  return (above - below) / (2 * kStep);
}

testing::AssertionResult fails(const std::function<void()>& action, ErrorCode code,
                               const std::string& fragment) {
  try {
    action();
  } catch (const Error& error) {
    if (error.code() == code && std::string(error.what()).find(fragment) != std::string::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "failed otherwise: " << error.what();
  }
  return testing::AssertionFailure() << "did not fail";
}

Learner::Learner(Graph graph, const std::string& options)
    : embedding(std::move(graph), optionsFrom(embeddingOptions(), options)), trainer(embedding) {
  embedding.finish();
}

std::vector<QueryRank> Learner::ranks(Part part) const {
  Ranker ranker(embedding.graph(), embedding.decoder(), embedding.graph().facts(part), part);
  ranker.finish();
  return ranker.ranks();
}

double Learner::mrr(Part part) const {
  RankAverage average;
  for (const QueryRank& rank : ranks(part)) average.add(rank.filtered.rank(Ties::Realistic));
  return average.mean().mrr;
}

float Learner::score(const Fact& fact) const {
  FactScorer scorer(embedding.decoder(), {&fact, 1});
  scorer.finish();
  return scorer.scores().front();
}

std::vector<float> Learner::parameters() {
  std::vector<float> all;
  for (const auto& [name, table] : embedding.tables()) {
    all.insert(all.end(), table->parameters().values().begin(), table->parameters().values().end());
  }
  return all;
}

}  // namespace triplelab
