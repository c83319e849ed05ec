#include "learning/finishing.h"
#include "learning/loss.h"

namespace triplelab {
namespace {

ConstRows transposed(const Var& matrix) {
  const Rows turned = matrix.tape->scratch(matrix.width(), matrix.rows());
  for (int i = 0; i < matrix.rows(); ++i) {
    for (int j = 0; j < matrix.width(); ++j) turned[j][i] = matrix.value[i][j];
  }
  return turned;
}

[[gnu::noinline]] void dropRows(Dropout dropout, ConstRows from, Range rows, Write write, Rows to) {
  const auto first = static_cast<uint32_t>(rows.begin) * from.width;
  const auto idAt = [&]<class T>(int i) {
    if constexpr (std::is_same_v<T, float>) {
      return first + i;
    } else {
      return Words{0, 1, 2, 3} + (first + i);
    }
  };
  applyDropout(dropout, rows.size() * from.width, idAt, from[rows.begin], write, to[rows.begin]);
}

}  // namespace

[[gnu::noinline]] void Unfinisher::run(int chunk, Range rows) const {
  const int width = out_.width();
  if (finish_.relu) {
    const float* const values = out_.value[rows.begin];
    float* const upstream = out_.gradient[rows.begin];
    forEachLane(rows.size() * width, [&]<class T>(int i) {
      store(upstream + i, xsimd::select(load<T>(values + i) > T(0.0F), load<T>(upstream + i), T(0.0F)));
    });
  }
  static constexpr float kOne = 1;
  if (finish_.bias) {
    multiplyDense({&kOne, rows.size(), 1, 0}, Transpose::Yes, out_.gradient.slice(rows),
                  Destination::replacing(biasSums_.of(chunk)));
  }
}

void Unfinisher::runAll(const Var& out, const Finish& finish) {
  if (!finish.bias && !finish.relu) return;
  const RowChunks chunks(out.rows(), 3 * out.width());
  const Unfinisher unfinisher(out, finish, chunks);
  chunks.run([&](int chunk, Range rows) { unfinisher.run(chunk, rows); });
  unfinisher.end();
}

Var dense(const Var& x, const Var& weights, const Finish& finish) {
  // With at least as many rows as the weights have, a chunk's sums take no more room than its results.
  const RowChunks chunks(x.rows(), int64_t{x.width()} * weights.width(), x.width());
  const auto [out, values] = x.tape->recordClosure(x.rows(), weights.width(), [=](const Var& result) {
    const Unfinisher unfinisher(result, finish, chunks);
    const ChunkSums sums(*x.tape, chunks, weights.rows(), weights.width());
    const ConstRows turned = transposed(weights);
    chunks.run([&](int chunk, Range rows) {
      unfinisher.run(chunk, rows);
      // In blocks, so that both products find the rows in the first cache.
      constexpr int kBlock = 64;
      const Rows sum = sums.zeroed(chunk);
      for (int first = rows.begin; first < rows.end; first += kBlock) {
        const Range block{first, std::min(first + kBlock, rows.end)};
        const ConstRows upstream = result.gradient.slice(block);
        multiplyDense(upstream, Transpose::No, turned, Destination::adding(x.gradient.slice(block)));
        multiplyDense(x.value.slice(block), Transpose::Yes, upstream, Destination::adding(sum));
      }
    });
    unfinisher.end();
    sums.addInto(weights.gradient);
  });
  const Destination to = destinationOf(values, finish);
  chunks.run([&](int /*chunk*/, Range rows) {
    multiplyDense(x.value.slice(rows), Transpose::No, weights.value, to.slice(rows));
  });
  return out;
}

Var pairProducts(const Var& a, std::span<const Id> ofA, const Var& b, std::span<const Id> ofB) {
  const int width = b.width();
  const int pieces = a.width() / width;
  const auto output = a.tape->recordClosure(countOf(ofA), pieces, [=](const Var& result) {
    // Pairs share rows, so this stays on one thread.
    for (int pair = 0; pair < result.rows(); ++pair) {
      for (int i = 0; i < pieces; ++i) {
        addScaled(b.value[ofB[pair]], width, result.gradient[pair][i], a.gradient[ofA[pair]] + i * width);
        addScaled(a.value[ofA[pair]] + i * width, width, result.gradient[pair][i], b.gradient[ofB[pair]]);
      }
    }
  });
  RowChunks(countOf(ofA), 2 * a.width()).run([&](int /*chunk*/, Range pairs) {
    for (int pair = pairs.begin; pair < pairs.end; ++pair) {
      for (int i = 0; i < pieces; ++i)
        output.value[pair][i] = dotRows(a.value[ofA[pair]] + i * width, b.value[ofB[pair]], width);
    }
  });
  return output.var;
}

Var sumPieces(const Var& x, int pieces) {
  const int width = x.width() / pieces;
  const auto forEachPiece = [=](const auto& visit) {
    RowChunks(x.rows(), 2 * x.width()).run([&](int /*chunk*/, Range rows) {
      for (int row = rows.begin; row < rows.end; ++row) {
        for (int first = 0; first < x.width(); first += width) visit(row, first);
      }
    });
  };
  const auto output = x.tape->recordClosure(x.rows(), width, [=](const Var& result) {
    forEachPiece(
        [&](int row, int first) { addScaled(result.gradient[row], width, 1, x.gradient[row] + first); });
  });
  forEachPiece([&](int row, int first) {
    if (first == 0) fillRow(output.value[row], width, 0);
    addScaled(x.value[row] + first, width, 1, output.value[row]);
  });
  return output.var;
}

Var dropout(const Var& x, Dropout dropout) {
  if (dropout.rate == 0) return x;
  const RowChunks chunks(x.rows(), 4 * x.width());
  const auto output = x.tape->recordClosure(x.rows(), x.width(), [=](const Var& result) {
    chunks.run(
        [&](int /*chunk*/, Range rows) { dropRows(dropout, result.gradient, rows, Write::Add, x.gradient); });
  });
  chunks.run(
      [&](int /*chunk*/, Range rows) { dropRows(dropout, x.value, rows, Write::Replace, output.value); });
  return output.var;
}

Var softmaxRows(const Var& x) {
  const auto [out, shares] = x.tape->recordClosure(x.rows(), x.width(), [=](const Var& result) {
    for (int row = 0; row < x.rows(); ++row) {
      const float* const share = result.value[row];
      const float* const upstream = result.gradient[row];
      const float expected = dotRows(share, upstream, x.width());
      for (int i = 0; i < x.width(); ++i) x.gradient[row][i] += share[i] * (upstream[i] - expected);
    }
  });
  for (int row = 0; row < x.rows(); ++row) {
    copyRow(x.value[row], x.width(), shares[row]);
    softmax(shares.row(row));
  }
  return out;
}

Var constant(Tape& tape, int rows, int width, float value) {
  const Rows values = tape.scratch(rows, width);
  fillRow(values.data, rows * width, value);
  return tape.input(values);
}

}  // namespace triplelab
