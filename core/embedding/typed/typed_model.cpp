#include "embedding/typed/typed_model.h"

#include <array>

#include "embedding/typed/score_formula.h"
#include "kernels/lanes.h"

namespace triplelab {
namespace {

// A typed score need not factor into a query and a candidate, so a query's row is only its inputs: the
// anchor, the relation, and a 1 if it asks for tails. Each comparison runs the formula on a tape of its own.
class FormulaComparator final : public Comparator {
 public:
  FormulaComparator(ScoreFormula formula, int relationWidth)
      : Comparator(Comparison::Formula, formula.ceiling()),
        formula_(std::move(formula)),
        relationWidth_(relationWidth) {}

  int queryWidth(int width) const override { return width + relationWidth_ + 1; }
  int memoWidth(int /*width*/) const override { return 0; }
  void weigh(std::span<const float> /*scores*/, float* /*slopes*/) const override {}

  void score(const float* query, ConstRows candidates, float* scores, float* /*memo*/) const override {
    inPieces(candidates.count, [&](Tape& tape, Range piece) {
      const Var result =
          run(tape.input(oneRow(query, candidates.width)), tape.input(candidates.slice(piece)));
      copyRow(result.value.data, piece.size(), scores + piece.begin);
    });
  }

  void backward(const float* query, ConstRows candidates, const float* weights, const float* /*memo*/,
                float* queryGradient, Rows candidateGradients) const override {
    inPieces(candidates.count, [&](Tape& tape, Range piece) {
      const ConstRows rows = candidates.slice(piece);
      run({&tape, oneRow(query, rows.width), oneRow(queryGradient, rows.width)},
          candidateGradients.count > 0 ? Var{&tape, rows, candidateGradients.slice(piece)}
                                       : tape.input(rows));
      std::array<float, kPairsAtOnce> slopes{};
      copyRow(weights + piece.begin, piece.size(), slopes.data());
      tape.backward({slopes.data(), piece.size(), 1, 1});
    });
  }

  void addCandidateGradient(const float* candidate, std::span<const WeightedRow> queries, int width,
                            const float* start, float* gradient) const override {
    thread_local Matrix gathered;
    copyRow(start, width, gradient);
    for (const float side : {0.0F, 1.0F}) {
      inPieces(countOf(queries), [&](Tape& tape, Range piece) {
        const Rows rows = gathered.reshape(kPairsAtOnce, queryWidth(width));
        std::array<float, kPairsAtOnce> slopes{};
        int count = 0;
        for (const WeightedRow& query : slice(queries, piece)) {
          if (query.row[rows.width - 1] != side) continue;
          copyRow(query.row, rows.width, rows[count]);
          slopes[count++] = query.weight;
        }
        if (count == 0) return;
        run(tape.input(rows.slice({0, count})),
            {&tape, {candidate, 1, width, width}, {gradient, 1, width, width}});
        tape.backward({slopes.data(), count, 1, 1});
      });
    }
  }

 private:
  // Few enough for the tape to stay in the first cache.
  static constexpr int kPairsAtOnce = 36;

  template <class Body>
  static void inPieces(int count, const Body& body) {
    Tape& tape = ownTape();
    for (int piece = 0; piece < divideUp(count, kPairsAtOnce); ++piece) {
      tape.clear();
      body(tape, Range::piece(piece, kPairsAtOnce, count));
    }
  }

  static Tape& ownTape() {
    thread_local Tape tape;
    return tape;
  }

  template <class Float>
  RowsOf<Float> oneRow(Float* query, int candidateWidth) const {
    return {query, 1, queryWidth(candidateWidth), queryWidth(candidateWidth)};
  }

  Var run(const Var& queries, const Var& candidates) const {
    const int width = candidates.width();
    const Var anchors = columns(queries, {0, width});
    const Var relations = columns(queries, {width, width + relationWidth_});
    const bool asksForTails = queries.value[0][queries.width() - 1] != 0;
    return formula_.scores(asksForTails ? anchors : candidates, relations,
                           asksForTails ? candidates : anchors);
  }

  ScoreFormula formula_;
  int relationWidth_;
};

class TypedModel final : public Model {
 public:
  TypedModel(RowLayout entities, RowLayout relations, std::unique_ptr<Comparator> comparator)
      : Model(std::move(entities), std::move(relations), *comparator), owned_(std::move(comparator)) {}

  Var query(const QueryInputs& in) const override {
    static constexpr std::array kSides{0.0F, 1.0F};
    const Var side = in.anchors.tape->input({&kSides[in.asksForTails() ? 1 : 0], in.anchors.rows(), 1, 0});
    return join(in.anchors, join(in.perQuery(in.relations), side));
  }

 private:
  std::unique_ptr<Comparator> owned_;
};

RowLayout layoutOf(std::span<const std::string> fields, const Options& options) {
  RowLayout layout(Numbers::Real, {});
  for (const std::string& name : fields) layout.add(name, options.integer("dimension"));
  return layout;
}

}  // namespace

std::unique_ptr<Model> makeTypedModel(const Options& options) {
  const ScoreFormula formula(options.text("score"));
  const RowLayout relations = layoutOf(formula.relationFields(), options);
  return std::make_unique<TypedModel>(layoutOf(formula.entityFields(), options), relations,
                                      std::make_unique<FormulaComparator>(formula, relations.width));
}

}  // namespace triplelab
