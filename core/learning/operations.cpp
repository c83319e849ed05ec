#include "learning/operations.h"

#include "learning/rowwise.h"

namespace triplelab {

Var operator+(const Var& a, const Var& b) {
  return rowwise<1, 1>(
      a, b,
      []<class T>(const Operands& x, int i, int) { store(x.out + i, load<T>(x.a + i) + load<T>(x.b + i)); },
      []<class T>(const Flow& x, int i, int) {
        const T upstream = load<T>(x.upstream + i);
        addTo(x.intoA + i, upstream);
        addTo(x.intoB + i, upstream);
      });
}

Var operator-(const Var& a, const Var& b) {
  return rowwise<1, 1>(
      a, b,
      []<class T>(const Operands& x, int i, int) { store(x.out + i, load<T>(x.a + i) - load<T>(x.b + i)); },
      []<class T>(const Flow& x, int i, int) {
        const T upstream = load<T>(x.upstream + i);
        addTo(x.intoA + i, upstream);
        addTo(x.intoB + i, -upstream);
      });
}

Var operator*(const Var& a, const Var& b) {
  return rowwise<1, 1>(
      a, b,
      []<class T>(const Operands& x, int i, int) { store(x.out + i, load<T>(x.a + i) * load<T>(x.b + i)); },
      []<class T>(const Flow& x, int i, int) {
        const T upstream = load<T>(x.upstream + i);
        addTo(x.intoA + i, upstream * load<T>(x.b + i));
        addTo(x.intoB + i, upstream * load<T>(x.a + i));
      });
}

Var operator*(const Var& a, float factor) {
  return rowwise<1, 1>(
      a, a, []<class T>(const Operands& x, int i, int) { store(x.out + i, load<T>(x.a + i) * x.constant); },
      []<class T>(const Flow& x, int i, int) { addTo(x.intoA + i, load<T>(x.upstream + i) * x.constant); },
      factor);
}

Var leakyRelu(const Var& a, float slope) {
  return rowwise<1, 1>(
      a, a,
      []<class T>(const Operands& x, int i, int) {
        const T value = load<T>(x.a + i);
        store(x.out + i, xsimd::select(value > T(0.0F), value, value * x.constant));
      },
      []<class T>(const Flow& x, int i, int) {
        const T upstream = load<T>(x.upstream + i);
        addTo(x.intoA + i, xsimd::select(load<T>(x.a + i) > T(0.0F), upstream, upstream * x.constant));
      },
      slope);
}

Var join(const Var& a, const Var& b) {
  const auto backward = [](const Tape::Step& step) {
    const int split = step.a.width();
    for (int row = 0; row < step.out.rows(); ++row) {
      addRows(step.a.gradient[row], step.out.gradient[row], split, step.a.gradient[row]);
      addRows(step.b.gradient[row], step.out.gradient[row] + split, step.b.width(), step.b.gradient[row]);
    }
  };
  const auto [out, values] = a.tape->record(a.rows(), a.width() + b.width(), {backward, a, b});
  for (int row = 0; row < values.count; ++row) {
    copyRow(a.value[row], a.width(), values[row]);
    copyRow(b.value[row], b.width(), values[row] + a.width());
  }
  return out;
}

Var gather(const Var& a, std::span<const Id> ids) {
  const auto pick = [&](auto rows) {
    const std::span<Id> stored = a.tape->ids(countOf(ids));
    for (size_t i = 0; i < ids.size(); ++i) stored[i] = rows.picked ? rows.picked[ids[i]] : ids[i];
    rows.picked = nullptr;
    return rows.pick(stored);
  };
  return {a.tape, pick(a.value), pick(a.gradient)};
}

Var columns(const Var& a, Range range) { return {a.tape, a.value.columns(range), a.gradient.columns(range)}; }

Var piece(const Var& a, int i, int count) {
  return columns(a, Range::piece(i, a.width() / count, a.width()));
}

Var repeat(const Var& a, int times) {
  return {a.tape, {a.value[0], times, a.width(), 0}, {a.gradient[0], times, a.width(), 0}};
}

}  // namespace triplelab
