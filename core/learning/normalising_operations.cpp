#include <cmath>

#include "learning/finishing.h"

namespace triplelab {
namespace {

// Calls body.operator()<T>(row, i) so as to cover the rows.
template <class Body>
[[gnu::noinline]] void forEachNumber(Range rows, int width, const Body& body) {
  for (int row = rows.begin; row < rows.end; ++row)
    forEachLane(width, [&]<class T>(int i) { body.template operator()<T>(row, i); });
}

RowChunks chunksOf(const Var& x) { return {x.rows(), 6 * x.width()}; }

template <class Body>
void forAllNumbers(const Var& x, const Body& body) {
  chunksOf(x).run([&](int /*chunk*/, Range rows) { forEachNumber(rows, x.width(), body); });
}

// Adds each column's sum of the terms to `total`.
template <class Term>
void sumColumns(const Var& x, float* total, const Term& term) {
  const ChunkSums sums(*x.tape, chunksOf(x), 1, x.width());
  chunksOf(x).run([&](int chunk, Range rows) {
    float* const sum = sums.zeroed(chunk).data;
    forEachNumber(rows, x.width(),
                  [&]<class T>(int row, int i) { addTo(sum + i, T(term.template operator()<T>(row, i))); });
  });
  sums.addInto({total, 1, x.width(), x.width()});
}

template <class Term>
void averageColumns(const Var& x, float* mean, const Term& term) {
  fillRow(mean, x.width(), 0);
  sumColumns(x, mean, term);
  scaleRow(mean, x.width(), 1.0F / static_cast<float>(std::max(1, x.rows())));
}

float meanOf(const float* row, int width) {
  LaneSum sum;
  forEachLane(width, [&]<class T>(int i) { sum += load<T>(row + i); });
  return sum.total() / static_cast<float>(width);
}

}  // namespace

Var standardiseRows(const Var& x) {
  const int width = x.width();
  float* const scales = x.tape->scratch(1, x.rows()).data;
  const auto output = x.tape->recordClosure(x.rows(), width, [=](const Var& result) {
    chunksOf(x).run([&](int /*chunk*/, Range rows) {
      for (int row = rows.begin; row < rows.end; ++row) {
        const float* const upstream = result.gradient[row];
        const float* const standard = result.value[row];
        const float mean = meanOf(upstream, width);
        const float along = dotRows(upstream, standard, width) / static_cast<float>(width);
        forEachLane(width, [&]<class T>(int i) {
          addTo(x.gradient[row] + i,
                (load<T>(upstream + i) - mean - load<T>(standard + i) * along) * scales[row]);
        });
      }
    });
  });
  chunksOf(x).run([&](int /*chunk*/, Range rows) {
    for (int row = rows.begin; row < rows.end; ++row) {
      const float* const given = x.value[row];
      float* const centred = output.value[row];
      const float mean = meanOf(given, width);
      forEachLane(width, [&]<class T>(int i) { store(centred + i, load<T>(given + i) - mean); });
      scales[row] =
          1 / std::sqrt(dotRows(centred, centred, width) / static_cast<float>(width) + kLeastVariance);
      scaleRow(centred, width, scales[row]);
    }
  });
  return output.var;
}

Var standardiseColumns(const Var& x, Rows moments) {
  float* const scales = x.tape->scratch(1, x.width()).data;
  const auto output = x.tape->recordClosure(x.rows(), x.width(), [=](const Var& result) {
    const Rows means = x.tape->scratch(2, x.width());
    const auto upstream = [&]<class T>(int row, int i) { return load<T>(result.gradient[row] + i); };
    averageColumns(x, means[0], upstream);
    averageColumns(x, means[1], [&]<class T>(int row, int i) {
      return load<T>(result.gradient[row] + i) * load<T>(result.value[row] + i);
    });
    forAllNumbers(x, [&]<class T>(int row, int i) {
      const T shared = load<T>(means[0] + i) + load<T>(result.value[row] + i) * load<T>(means[1] + i);
      addTo(x.gradient[row] + i, (load<T>(result.gradient[row] + i) - shared) * load<T>(scales + i));
    });
  });
  const auto centred = [&]<class T>(int row, int i) {
    return load<T>(x.value[row] + i) - load<T>(moments[0] + i);
  };
  averageColumns(x, moments[0], [&]<class T>(int row, int i) { return load<T>(x.value[row] + i); });
  averageColumns(x, moments[1], [&]<class T>(int row, int i) {
    const T difference = centred.template operator()<T>(row, i);
    return difference * difference;
  });
  for (int i = 0; i < x.width(); ++i) scales[i] = 1 / std::sqrt(moments[1][i] + kLeastVariance);
  forAllNumbers(x, [&]<class T>(int row, int i) {
    store(output.value[row] + i, centred.template operator()<T>(row, i) * load<T>(scales + i));
  });
  return output.var;
}

Var scaleColumns(const Var& x, const Var& scale, const Finish& finish) {
  const auto output = x.tape->recordClosure(x.rows(), x.width(), [=](const Var& result) {
    Unfinisher::runAll(result, finish);
    sumColumns(x, scale.gradient.data, [&]<class T>(int row, int i) {
      const T upstream = load<T>(result.gradient[row] + i);
      addTo(x.gradient[row] + i, upstream * load<T>(scale.value.data + i));
      return upstream * load<T>(x.value[row] + i);
    });
  });
  forAllNumbers(x, [&]<class T>(int row, int i) {
    T value = load<T>(x.value[row] + i) * load<T>(scale.value.data + i);
    if (finish.bias) value += load<T>(finish.bias->value.data + i);
    store(output.value[row] + i, finish.relu ? xsimd::select(value < T(0.0F), T(0.0F), value) : value);
  });
  return output.var;
}

}  // namespace triplelab
