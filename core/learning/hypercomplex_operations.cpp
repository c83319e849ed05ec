#include "learning/operations.h"
#include "learning/rowwise.h"

namespace triplelab {
namespace {

template <class T>
struct Complex {
  T re;
  T im;

  static Complex at(const float* row, int n) { return {load<T>(row), load<T>(row + n)}; }
  Complex conjugate() const { return {re, -im}; }
  Complex operator*(const Complex& z) const { return {re * z.re - im * z.im, re * z.im + im * z.re}; }
  Complex operator*(T factor) const { return {re * factor, im * factor}; }
  Complex operator+(const Complex& z) const { return {re + z.re, im + z.im}; }
  Complex operator-(const Complex& z) const { return {re - z.re, im - z.im}; }
  T dot(const Complex& z) const { return re * z.re + im * z.im; }

  void storeAt(float* row, int n) const {
    store(row, re);
    store(row + n, im);
  }
};

// a + b j, for complex a and b.
template <class T>
struct Quaternion {
  Complex<T> a;
  Complex<T> b;

  static Quaternion at(const float* row, int n) {
    return {Complex<T>::at(row, n), Complex<T>::at(row + 2 * n, n)};
  }
  Quaternion conjugate() const { return {a.conjugate(), {-b.re, -b.im}}; }
  Quaternion operator*(const Quaternion& q) const {
    return {a * q.a - b * q.b.conjugate(), a * q.b + b * q.a.conjugate()};
  }
  Quaternion operator*(T factor) const { return {a * factor, b * factor}; }
  Quaternion operator+(const Quaternion& q) const { return {a + q.a, b + q.b}; }
  T dot(const Quaternion& q) const { return a.dot(q.a) + b.dot(q.b); }

  T inverseLength() const {
    constexpr float kAgainstZero = 1e-20F;
    return T(1.0F) / xsimd::sqrt(dot(*this) + kAgainstZero);
  }

  void storeAt(float* row, int n) const {
    a.storeAt(row, n);
    b.storeAt(row + 2 * n, n);
  }
};

template <class Number>
void addAt(float* row, int n, const Number& number) {
  (Number::at(row, n) + number).storeAt(row, n);
}

template <template <class> class Number, int Parts>
Var product(const Var& a, const Var& b) {
  return rowwise<Parts, Parts>(
      a, b,
      []<class T>(const Operands& x, int i, int n) {
        (Number<T>::at(x.a + i, n) * Number<T>::at(x.b + i, n)).storeAt(x.out + i, n);
      },
      []<class T>(const Flow& x, int i, int n) {
        const auto upstream = Number<T>::at(x.upstream + i, n);
        addAt(x.intoA + i, n, upstream * Number<T>::at(x.b + i, n).conjugate());
        addAt(x.intoB + i, n, Number<T>::at(x.a + i, n).conjugate() * upstream);
      });
}

}  // namespace

Var complexProduct(const Var& a, const Var& b) { return product<Complex, 2>(a, b); }

Var hamiltonProduct(const Var& a, const Var& b) { return product<Quaternion, 4>(a, b); }

Var conjugate(const Var& a, int parts) {
  return join(piece(a, 0, parts), -columns(a, {a.width() / parts, a.width()}));
}

Var unitComplex(const Var& angles) {
  return rowwise<1, 2>(
      angles, angles,
      []<class T>(const Operands& x, int i, int n) {
        const auto [sine, cosine] = xsimd::sincos(load<T>(x.a + i));
        Complex<T>{cosine, sine}.storeAt(x.out + i, n);
      },
      []<class T>(const Flow& x, int i, int n) {
        addTo(x.intoA + i, (Complex<T>::at(x.upstream + i, n) * Complex<T>::at(x.out + i, n).conjugate()).im);
      });
}

Var unitQuaternions(const Var& a) {
  return rowwise<4, 4>(
      a, a,
      []<class T>(const Operands& x, int i, int n) {
        const auto q = Quaternion<T>::at(x.a + i, n);
        (q * q.inverseLength()).storeAt(x.out + i, n);
      },
      []<class T>(const Flow& x, int i, int n) {
        const auto upstream = Quaternion<T>::at(x.upstream + i, n);
        const auto unit = Quaternion<T>::at(x.out + i, n);
        addAt(x.intoA + i, n,
              (upstream + unit * -unit.dot(upstream)) * Quaternion<T>::at(x.a + i, n).inverseLength());
      });
}

}  // namespace triplelab
