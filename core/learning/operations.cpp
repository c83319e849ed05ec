#include "learning/operations.h"

#include <cmath>

#include "kernels/lanes.h"

namespace triplelab {
namespace {

// One row of an operation, going forward.
struct Operands {
  const float* a;
  const float* b;
  float* out;
};

// One row of an operation, going backward.
struct Flow {
  const float* out;
  const float* upstream;
  const float* a;
  const float* b;
  float* intoA;
  float* intoB;
};

template <class T>
struct Complex {
  T re;
  T im;

  static Complex at(const float* row, int re, int im) { return {load<T>(row + re), load<T>(row + im)}; }
  Complex conjugate() const { return {re, -im}; }
  Complex operator*(const Complex& z) const { return {re * z.re - im * z.im, re * z.im + im * z.re}; }

  void addAt(float* row, int reIndex, int imIndex) const {
    addTo(row + reIndex, re);
    addTo(row + imIndex, im);
  }
};

// Records an operation that maps coordinates of InParts numbers to coordinates of OutParts. Both directions
// get the index of a coordinate's first part and that of its second. A unary operation passes its operand
// twice.
template <int InParts, int OutParts, class Forward, class Backward>
Var rowwise(const Var& a, const Var& b, Forward forward, Backward /*backward*/) {
  assert(a.rows() == b.rows() && a.width() == b.width());
  const auto backwardRows = [](const Var& out, const Var& a, const Var& b) {
    const int length = a.width() / InParts;
    for (int row = 0; row < out.rows(); ++row) {
      const Flow flow{out.value[row], out.gradient[row], a.value[row],
                      b.value[row],   a.gradient[row],   b.gradient[row]};
      forEachLane(length, [&]<class T>(int i) { Backward{}.template operator()<T>(flow, i, i + length); });
    }
  };
  const int length = a.width() / InParts;
  const auto [out, values] = a.tape->record(a.rows(), length * OutParts, backwardRows, a, b);
  for (int row = 0; row < values.count; ++row) {
    const Operands operands{a.value[row], b.value[row], values[row]};
    forEachLane(length, [&]<class T>(int i) { forward.template operator()<T>(operands, i, i + length); });
  }
  return out;
}

}  // namespace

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

Var operator-(const Var& a) {
  return rowwise<1, 1>(
      a, a, []<class T>(const Operands& x, int i, int) { store(x.out + i, -load<T>(x.a + i)); },
      []<class T>(const Flow& x, int i, int) { addTo(x.intoA + i, -load<T>(x.upstream + i)); });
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

Var complexProduct(const Var& a, const Var& b) {
  return rowwise<2, 2>(
      a, b,
      []<class T>(const Operands& x, int re, int im) {
        const auto product = Complex<T>::at(x.a, re, im) * Complex<T>::at(x.b, re, im);
        store(x.out + re, product.re);
        store(x.out + im, product.im);
      },
      []<class T>(const Flow& x, int re, int im) {
        const auto upstream = Complex<T>::at(x.upstream, re, im);
        (upstream * Complex<T>::at(x.b, re, im).conjugate()).addAt(x.intoA, re, im);
        (upstream * Complex<T>::at(x.a, re, im).conjugate()).addAt(x.intoB, re, im);
      });
}

Var conjugate(const Var& a) {
  return rowwise<2, 2>(
      a, a,
      []<class T>(const Operands& x, int re, int im) {
        store(x.out + re, load<T>(x.a + re));
        store(x.out + im, -load<T>(x.a + im));
      },
      []<class T>(const Flow& x, int re, int im) {
        Complex<T>::at(x.upstream, re, im).conjugate().addAt(x.intoA, re, im);
      });
}

Var unitComplex(const Var& angles) {
  return rowwise<1, 2>(
      angles, angles,
      []<class T>(const Operands& x, int re, int im) {
        const auto [sine, cosine] = xsimd::sincos(load<T>(x.a + re));
        store(x.out + re, cosine);
        store(x.out + im, sine);
      },
      []<class T>(const Flow& x, int re, int im) {
        addTo(x.intoA + re,
              (Complex<T>::at(x.upstream, re, im) * Complex<T>::at(x.out, re, im).conjugate()).im);
      });
}

}  // namespace triplelab
