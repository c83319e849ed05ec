#include <array>

#include "kernels/comparator.h"
#include "kernels/matmul.h"
#include "learning/operations.h"

namespace triplelab {
namespace {

template <class Float>
RowsOf<Float> matrixAt(Float* numbers, int height, int width) {
  return {numbers, height, width, width};
}

// The dot comparator is already a tuned product of a matrix with a vector: score() gives M x, and backward()
// adds Mᵀ w to one gradient and w xᵀ to the other.
const Comparator& dot() { return Comparator::of(Comparison::Dot); }

float* scratchRow(int width) {
  thread_local Matrix scratch;
  return scratch.reshape(1, width).data;
}

enum class Packing : uint8_t { AsRows, AsColumns };

const PackedFactor& packed(ConstRows matrix, Packing packing) {
  thread_local PackedFactor factor;
  if (packing == Packing::AsRows) {
    factor.reshape(matrix.count, matrix.width);
    factor.setRows(0, matrix);
  } else {
    factor.reshape(matrix.width, matrix.count);
    factor.setColumns(0, matrix);
  }
  return factor;
}

constexpr int kMostTaps = 9;

// Calls visit(position, corner) for each position, where its pixels stand at corner + offsets[tap].
class Windows {
 public:
  explicit Windows(const Convolution& shape) : shape_(shape) {
    for (int tap = 0; tap < shape.taps(); ++tap)
      offsets_[tap] = tap / shape.filterWidth * shape.width + tap % shape.filterWidth;
  }

  int offset(int tap) const { return offsets_[tap]; }

  template <class Visit>
  void forEach(const Visit& visit) const {
    for (int y = 0, position = 0; y < shape_.outHeight; ++y) {
      for (int x = 0; x < shape_.outWidth; ++x) visit(position++, y * shape_.width + x);
    }
  }

 private:
  Convolution shape_;
  std::array<int, kMostTaps> offsets_{};
};

[[gnu::noinline]] void convolve(const Windows& windows, const float* image, ConstRows filters, float* out) {
  windows.forEach([&](int position, int corner) {
    forEachLane(filters.width, [&]<class T>(int i) {
      T sum(0.0F);
      for (int tap = 0; tap < filters.count; ++tap)
        sum += load<T>(filters.data + tap * filters.stride + i) * image[corner + windows.offset(tap)];
      store(out + position * filters.width + i, sum);
    });
  });
}

// One tap at a time, so that its gradient stays in a register.
[[gnu::noinline]] void convolveBack(const Windows& windows, const Tape::Step& step, int row) {
  const int channels = step.b.width();
  const float* upstream = step.out.gradient[row];
  for (int tap = 0; tap < step.b.rows(); ++tap) {
    const float* image = step.a.value[row] + windows.offset(tap);
    float* const intoImage = step.a.gradient[row] + windows.offset(tap);
    const float* weights = step.b.value[tap];
    forEachLane(channels, [&]<class T>(int i) {
      T sum(0.0F);
      windows.forEach([&](int position, int corner) {
        sum += load<T>(upstream + position * channels + i) * image[corner];
      });
      addTo(step.b.gradient[tap] + i, sum);
    });
    windows.forEach([&](int position, int corner) {
      LaneSum sum;
      forEachLane(channels, [&]<class T>(int i) {
        sum += load<T>(upstream + position * channels + i) * load<T>(weights + i);
      });
      intoImage[corner] += sum.total();
    });
  }
}

}  // namespace

Var vectorTimesMatrix(const Var& vectors, const Var& matrices) {
  const auto backward = [](const Tape::Step& step) {
    const int height = step.a.width();
    const int width = step.out.width();
    float* const scratch = scratchRow(std::max(height, width));
    for (int row = 0; row < step.out.rows(); ++row) {
      const ConstRows matrix = matrixAt(step.b.value[row], height, width);
      dot().backward(step.out.gradient[row], matrix, step.a.value[row], nullptr, scratch,
                     matrixAt(step.b.gradient[row], height, width));
      dot().score(step.out.gradient[row], matrix, scratch);
      addRows(step.a.gradient[row], scratch, height, step.a.gradient[row]);
    }
  };
  const int width = matrices.width() / vectors.width();
  const auto [out, values] = vectors.tape->record(vectors.rows(), width, {backward, vectors, matrices});
  for (int row = 0; row < values.count; ++row) {
    fillRow(values[row], width, 0);
    dot().backward(values[row], matrixAt(matrices.value[row], vectors.width(), width), vectors.value[row],
                   nullptr, values[row], {});
  }
  return out;
}

Var matrixTimesVector(const Var& matrices, const Var& vectors) {
  const auto backward = [](const Tape::Step& step) {
    const int height = step.out.width();
    const int width = step.a.width();
    for (int row = 0; row < step.out.rows(); ++row) {
      dot().backward(step.a.value[row], matrixAt(step.b.value[row], height, width), step.out.gradient[row],
                     nullptr, step.a.gradient[row], matrixAt(step.b.gradient[row], height, width));
    }
  };
  const int height = matrices.width() / vectors.width();
  const auto [out, values] = vectors.tape->record(vectors.rows(), height, {backward, vectors, matrices});
  for (int row = 0; row < values.count; ++row)
    dot().score(vectors.value[row], matrixAt(matrices.value[row], height, vectors.width()), values[row]);
  return out;
}

Var matrixProduct(const Var& a, const Var& matrix) {
  const auto backward = [](const Tape::Step& step) {
    multiply(step.out.gradient, Transpose::No, packed(step.b.value, Packing::AsColumns), step.a.gradient,
             Write::Add);
    multiply(step.a.value, Transpose::Yes, packed(step.out.gradient, Packing::AsRows), step.b.gradient,
             Write::Add);
  };
  const auto [out, values] = a.tape->record(a.rows(), matrix.width(), {backward, a, matrix});
  multiply(a.value, Transpose::No, packed(matrix.value, Packing::AsRows), values);
  return out;
}

Var Convolution::operator()(const Var& images, const Var& filters) const {
  const auto backward = [](const Tape::Step& step) {
    const auto imageWidth = static_cast<int>(step.constant);
    const Windows windows(Convolution(step.a.width() / imageWidth, imageWidth));
    for (int row = 0; row < step.out.rows(); ++row) convolveBack(windows, step, row);
  };
  const auto [out, values] = images.tape->record(images.rows(), positions() * filters.width(),
                                                 {backward, images, filters, static_cast<float>(width)});
  const Windows windows(*this);
  for (int row = 0; row < values.count; ++row)
    convolve(windows, images.value[row], filters.value, values[row]);
  return out;
}

}  // namespace triplelab
