#include <array>

#include "calls.h"
#include "embedding/negative_sampler.h"
#include "graph/graph_builder.h"
#include "graph/neighbourhood.h"
#include "logic/parser.h"

namespace triplelab::js {
namespace {

val beginGraph(const val& request) {
  auto builder = std::make_shared<GraphBuilder>(optionsOf(request["split"], splitOptions()));
  if (isGiven(request["graph"])) {
    const KnowledgeGraph& base = *Graphs::get(request["graph"]);
    builder->declare(base.entities().labels(), base.relations().labels());
  }
  builder->declare(labelsOf(request["entities"], "the entities"),
                   labelsOf(request["relations"], "the relations"));
  return answer(toJs(Handles<GraphBuilder>::add(std::move(builder))));
}

// Head, relation and tail of each row, as one text with a NUL after each label.
val addRows(const val& request) {
  GraphBuilder& builder = *Handles<GraphBuilder>::get(request["builder"]);
  const std::optional<Part> part = partOf(request["part"]);
  const std::vector<char> bytes = numbersOf<char>(request["labels"]);
  std::string_view rest(bytes.data(), bytes.size());
  while (!rest.empty()) {
    std::array<std::string_view, 3> row;
    for (std::string_view& label : row) {
      label = rest.substr(0, rest.find('\0'));
      rest = rest.substr(label.size() + 1);
    }
    builder.add(row[0], row[1], row[2], part);
  }
  return answer(val::undefined());
}

val addText(const val& request) {
  auto builder = Handles<GraphBuilder>::get(request["builder"]);
  auto parser =
      std::make_shared<Parser>(textOf(request["text"], "the text"), *builder, partOf(request["part"]));
  return start(parser, [builder, parser] {
    return list(parser->rules(), [](const RuleText& rule) {
      return record({{"text", rule.text}, {"line", rule.origin.line}, {"column", rule.origin.column}});
    });
  });
}

val inheritFacts(const val& request) {
  const KnowledgeGraph& base = *Graphs::get(request["graph"]);
  Handles<GraphBuilder>::get(request["builder"])->inherit(base, factsOf(base, request["remove"]));
  return answer(val::undefined());
}

val buildGraph(const val& request) {
  auto builder = Handles<GraphBuilder>::get(request["builder"]);
  return start(builder, [builder] { return describeGraph(builder->graph()); });
}

val factIds(const val& request) {
  std::vector<Id> ids;
  for (const Fact& fact :
       Graphs::get(request["graph"])->facts(partNamed(textOf(request["part"], "the part")))) {
    ids.insert(ids.end(), {fact.head, fact.relation, fact.tail});
  }
  return answer(typedArray<Id>(ids));
}

val neighbourhood(const val& request) {
  static constexpr std::array specs{OptionSpec::integer("maxEntities", 1, 1000, 30, ""),
                                    OptionSpec::integer("maxFacts", 1, 100'000, 200, "")};
  const KnowledgeGraph& graph = *Graphs::get(request["graph"]);
  const Options options = optionsOf(request["options"], specs);
  const Neighbourhood piece =
      neighbourhoodOf(graph, graph.entities().idOf(textOf(request["entity"], "the entity")),
                      options.integer("maxEntities"), options.integer("maxFacts"));
  const auto placed = [&](const PlacedFact& item) {
    return record({{"part", item.part}}, labelled(graph, item.fact));
  };
  return answer(
      record({{"entities", list(piece.entities, [&](Id entity) { return Value(graph.entities()[entity]); })},
              {"facts", list(piece.facts, placed)},
              {"factsOmitted", piece.factsOmitted}}));
}

val corruptions(const val& request) {
  static constexpr std::array specs{OptionSpec::choice("side", "tail head", ""),
                                    OptionSpec::flag("filtered", true, ""),
                                    OptionSpec::flag("typeConstrained", false, "")};
  const KnowledgeGraph& graph = *Graphs::get(request["graph"]);
  const Options options = optionsOf(request["options"], specs);
  const Fact fact = factOf(graph, request["fact"]);
  const Side side = options.is("side", "head") ? Side::Head : Side::Tail;
  const NegativeSampler sampler(graph, {options.flag("typeConstrained"), options.flag("filtered")});
  return answer(list(sampler.listCorruptions(fact, side), [&](const Fact& corrupted) {
    return record({{"part", graph.partOf(corrupted)}}, labelled(graph, corrupted));
  }));
}

}  // namespace

val describeGraph(const std::shared_ptr<const KnowledgeGraph>& graph) {
  val counts = record({{"facts", graph->trueFactCount()}});
  for (const Part part : kParts) counts.set(toJs(part), countOf(graph->facts(part)));
  return record({{"handle", Graphs::add(graph)},
                 {"entities", list(graph->entities().labels())},
                 {"relations", list(graph->relations().labels())},
                 {"counts", counts},
                 {"report", describeLoad(graph->report())}});
}

std::span<const Call> graphCalls() {
  static constexpr std::array kCalls{
      Call{"beginGraph", beginGraph},   Call{"addRows", addRows},
      Call{"addText", addText},         Call{"buildGraph", buildGraph},
      Call{"factIds", factIds},         Call{"neighbourhood", neighbourhood},
      Call{"corruptions", corruptions}, Call{"inheritFacts", inheritFacts},
  };
  return kCalls;
}

}  // namespace triplelab::js
