#include "kernels/approximations.h"
#include "kernels/terms.h"
#include "learning/operations.h"
#include "learning/rowwise.h"

namespace triplelab {
namespace {

// A function whose slope is known from its value.
template <class Value, class Slope>
Var pointwise(const Var& a, Value /*value*/, Slope /*slope*/) {
  return rowwise<1, 1>(
      a, a, []<class T>(const Operands& x, int i, int) { store(x.out + i, T(Value{}(load<T>(x.a + i)))); },
      []<class T>(const Flow& x, int i, int) {
        addTo(x.intoA + i, T(load<T>(x.upstream + i) * Slope{}(load<T>(x.out + i))));
      });
}

// Sums a term over each row. `slope` gets a number of the row and the gradient of the sum.
template <class Term, class Slope>
Var reduce(const Var& a, Term term, Slope /*slope*/) {
  const auto backward = [](const Tape::Step& step) {
    for (int row = 0; row < step.a.rows(); ++row) {
      const float upstream = *step.out.gradient[row];
      const float* const values = step.a.value[row];
      float* const into = step.a.gradient[row];
      forEachLane(step.a.width(),
                  [&]<class T>(int i) { addTo(into + i, T(Slope{}(load<T>(values + i), T(upstream)))); });
    }
  };
  const auto [out, sums] = a.tape->record(a.rows(), 1, {backward, a, a});
  for (int row = 0; row < sums.count; ++row) {
    const float* const values = a.value[row];
    LaneSum total;
    forEachLane(a.width(), [&]<class T>(int i) { total += T(term(load<T>(values + i))); });
    *sums[row] = total.total();
  }
  return out;
}

}  // namespace

Var operator/(const Var& a, const Var& b) {
  return rowwise<1, 1>(
      a, b,
      []<class T>(const Operands& x, int i, int) { store(x.out + i, load<T>(x.a + i) / load<T>(x.b + i)); },
      []<class T>(const Flow& x, int i, int) {
        const T share = load<T>(x.upstream + i) / load<T>(x.b + i);
        addTo(x.intoA + i, share);
        addTo(x.intoB + i, -share * load<T>(x.out + i));
      });
}

Var sqrt(const Var& a) {
  return pointwise(
      a, [](auto x) { return xsimd::sqrt(x); },
      []<class T>(T root) { return xsimd::select(root > T(0.0F), T(0.5F) / root, T(0.0F)); });
}

Var exp(const Var& a) {
  return pointwise(
      a,
      []<class T>(T x) {
        const T small = decay<T>(-xsimd::abs(x));
        return xsimd::select(x > T(0.0F), T(1.0F) / small, small);
      },
      [](auto power) { return power; });
}

Var sigmoid(const Var& a) {
  return pointwise(
      a,
      []<class T>(T x) {
        const T small = decay<T>(-xsimd::abs(x));
        return xsimd::select(x > T(0.0F), T(1.0F), small) / (small + 1.0F);
      },
      [](auto share) { return share - share * share; });
}

Var tanh(const Var& a) {
  return pointwise(
      a,
      []<class T>(T x) {
        const T small = decay<T>(xsimd::abs(x) * -2.0F);
        return xsimd::select(x > T(0.0F), T(1.0F) - small, small - 1.0F) / (small + 1.0F);
      },
      []<class T>(T y) { return T(1.0F) - y * y; });
}

Var sum(const Var& a) {
  return reduce(a, [](auto x) { return x; }, [](auto /*x*/, auto upstream) { return upstream; });
}

Var norm1(const Var& a) {
  return reduce(
      a, [](auto x) { return xsimd::abs(x); },
      []<class T>(T x, T upstream) { return terms::signedBy(x, T(0.0F), upstream); });
}

Var norm2(const Var& a) {
  return sqrt(
      reduce(a, [](auto x) { return x * x; }, [](auto x, auto upstream) { return (x + x) * upstream; }));
}

Var widen(const Var& a, int width) {
  const auto backward = [](const Tape::Step& step) {
    for (int row = 0; row < step.out.rows(); ++row) {
      const float* const upstream = step.out.gradient[row];
      LaneSum total;
      forEachLane(step.out.width(), [&]<class T>(int i) { total += load<T>(upstream + i); });
      *step.a.gradient[row] += total.total();
    }
  };
  const auto [out, values] = a.tape->record(a.rows(), width, {backward, a, a});
  for (int row = 0; row < values.count; ++row) fillRow(values[row], width, *a.value[row]);
  return out;
}

}  // namespace triplelab
