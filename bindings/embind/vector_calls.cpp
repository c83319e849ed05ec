#include <array>

#include "analysis/k_means.h"
#include "analysis/nearest.h"
#include "analysis/pca.h"
#include "embedding/nodes/node_embedding.h"
#include "session.h"

namespace triplelab::js {
namespace {

Space spaceOf(const val& request) {
  if (Handles<GnnSession>::has(request["model"])) return networkSpace(request);
  if (Handles<NodeEmbedding>::has(request["model"])) {
    const auto nodes = Handles<NodeEmbedding>::get(request["model"]);
    return {nodes, nodes->vectors(), nodes->nodes(), "cosine", {}};
  }
  const auto session = Session::of(request);
  const Decoder decoder = session->embedding.decoder();
  const int arrows = decoder.model.relationsTranslate() ? session->graph().relations().size() : 0;
  return {session, session->embedding.points(), session->graph().entities(),
          decoder.model.comparator().isDistance() ? "euclidean" : "cosine",
          decoder.relations.slice({0, arrows})};
}

val vectors(const val& request) {
  const Space space = spaceOf(request);
  const ConstRows points = space.points;
  std::vector<float> values;
  values.reserve(static_cast<size_t>(points.count) * points.width);
  for (int i = 0; i < points.count; ++i) values.insert(values.end(), points[i], points[i] + points.width);
  return answer(record({{"width", points.width}, {"values", typedArray<float>(values)}}));
}

val project(const val& request) {
  static constexpr std::array specs{OptionSpec::integer("components", 1, 3, 2, "")};
  const Space space = spaceOf(request);
  const int components = optionsOf(request["options"], specs).integer("components");
  auto pca = std::make_shared<Pca>(space.points, components, numbersOf<float>(request["previousAxes"]));
  return start(pca, [space, pca] {
    const Projection& projection = pca->result();
    const Matrix arrows = projection.ofDirections(space.translations);
    return record({{"components", projection.axes.rows().count},
                   {"points", typedArray(projection.points.values())},
                   {"axes", typedArray(projection.axes.values())},
                   {"explained", list(projection.explained)},
                   {"translations", arrows.values().empty() ? val::null() : typedArray(arrows.values())}});
  });
}

val cluster(const val& request) {
  static constexpr std::array specs{OptionSpec::integer("k", 1, 1000, 2, ""),
                                    OptionSpec::integer("tries", 1, 1000, 10, ""),
                                    OptionSpec::integer("seed", 0, UINT32_MAX, 1, "")};
  const Space space = spaceOf(request);
  const Options options = optionsOf(request["options"], specs);
  auto job = std::make_shared<KMeans>(space.points, options.integer("k"), options.integer("tries"),
                                      static_cast<uint64_t>(options.number("seed")));
  return start(job, [space, job] {
    const Clustering& found = job->result();
    return record({{"clusterOf", typedArray<int>(found.clusterOf)},
                   {"centres", typedArray(found.centres.values())},
                   {"inertia", found.inertia}});
  });
}

// To one entity, or to b − a + c for three.
val nearest(const val& request) {
  static constexpr std::array specs{OptionSpec::integer("top", 1, kMaxLabels, 10, ""),
                                    OptionSpec::choice("distance", "cosine euclidean", "")};
  const Space space = spaceOf(request);
  Options options = optionsOf(request["options"], specs);
  options.suggest("distance", space.usualDistance);
  std::vector<Addend> sum;
  for (const Id id : idsOf(space.labels, request["entities"], "the entities")) sum.push_back({id, 1});
  if (sum.size() > 1) sum.front().factor = -1;
  const auto found =
      nearestTo(space.points, sum, options.choice<Distance>("distance"), options.integer("top"));
  return answer(list(found, [&](const Neighbour& one) {
    return record({{"entity", space.labels[one.id]}, {"distance", one.distance}});
  }));
}

}  // namespace

std::span<const Call> vectorCalls() {
  static constexpr std::array kCalls{Call{"vectors", vectors}, Call{"project", project},
                                     Call{"cluster", cluster}, Call{"nearest", nearest}};
  return kCalls;
}

}  // namespace triplelab::js
