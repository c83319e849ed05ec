#include <cstring>

#include "kernels/approximations.h"
#include "learning/finishing.h"

namespace triplelab {
namespace {

RowChunks chunksOf(const SparseLines& lines, int width) {
  return {lines.count(), int64_t{width} * (3 + 2 * countOf(lines.others) / std::max(1, lines.count()))};
}

Range entriesOf(const SparseLines& lines, Range rows) {
  return {lines.starts[rows.begin], lines.starts[rows.end]};
}

[[gnu::noinline]] void dropEntries(Dropout dropout, const SparseLines& lines, Range entries, float* kept) {
  const int* const ids = lines.entries.data() + entries.begin;
  const auto idAt = [&]<class T>(int i) {
    std::conditional_t<std::is_same_v<T, float>, uint32_t, Words> words;
    std::memcpy(&words, ids + i, sizeof words);
    return words;
  };
  applyDropout(dropout, entries.size(), idAt, lines.weights.data() + entries.begin, Write::Replace,
               kept + entries.begin);
}

void multiplyLines(Tape& tape, const SparseLines& lines, Dropout dropout, ConstRows right,
                   const Destination& to) {
  float* const kept = dropout.rate > 0 ? tape.scratch(1, countOf(lines.others)).data : nullptr;
  chunksOf(lines, right.width).run([&](int /*chunk*/, Range rows) {
    if (kept) dropEntries(dropout, lines, entriesOf(lines, rows), kept);
    multiplySparse({&lines.starts[rows.begin], lines.others.data(), kept ? kept : lines.weights.data()},
                   right, to.slice(rows));
  });
}

void multiplyWeighted(const SparseLines& lines, const Var& weights, ConstRows right, const Destination& to) {
  const int pieces = weights.width();
  const Rows ordered = weights.tape->scratch(countOf(lines.others), pieces);
  chunksOf(lines, right.width).run([&](int /*chunk*/, Range rows) {
    const Range entries = entriesOf(lines, rows);
    for (int k = entries.begin; k < entries.end; ++k)
      copyRow(weights.value[lines.entries[k]], pieces, ordered[k]);
    for (int i = 0; i < pieces; ++i) {
      const Range piece = Range::piece(i, right.width / pieces, right.width);
      multiplySparse({&lines.starts[rows.begin], lines.others.data(), ordered.data + i, pieces},
                     right.columns(piece), to.slice(rows).columns(piece));
    }
  });
}

[[gnu::noinline]] void addWeightGradients(const SparseLines& lines, Range rows, ConstRows upstream,
                                          ConstRows x, Rows into) {
  const int width = x.width / into.width;
  for (int row = rows.begin; row < rows.end; ++row) {
    for (int k = lines.starts[row]; k < lines.starts[row + 1]; ++k) {
      const float* const own = upstream[row];
      const float* const other = x[lines.others[k]];
      float* const gradient = into[lines.entries[k]];
      for (int i = 0; i < into.width; ++i) gradient[i] += dotRows(own + i * width, other + i * width, width);
    }
  }
}

struct AttentionScores {
  const SparseLines* lines;
  ConstRows ofRows;
  ConstRows ofColumns;
  float slope;

  template <class T>
  T sumAt(int row, int entry, int head) const {
    return load<T>(ofRows[row] + head) + load<T>(ofColumns[lines->others[entry]] + head);
  }

  [[gnu::noinline]] void share(int row, Rows shares) const {
    const Range entries = lines->range(row);
    forEachLane(shares.width, [&]<class T>(int head) {
      T highest(-INFINITY);
      for (int k = entries.begin; k < entries.end; ++k) {
        const T sum = sumAt<T>(row, k, head);
        const T score = xsimd::select(sum > T(0.0F), sum, sum * slope);
        store(shares[k] + head, score);
        highest = xsimd::select(score > highest, score, highest);
      }
      T total(0.0F);
      for (int k = entries.begin; k < entries.end; ++k) {
        const T power = decay<T>(load<T>(shares[k] + head) - highest);
        store(shares[k] + head, power);
        total += power;
      }
      for (int k = entries.begin; k < entries.end; ++k)
        store(shares[k] + head, load<T>(shares[k] + head) / total);
    });
  }

  // Turns the shares' gradients into those of the sums, in place.
  [[gnu::noinline]] void unshare(int row, const Var& shares, Rows intoRows) const {
    const Range entries = lines->range(row);
    forEachLane(shares.width(), [&]<class T>(int head) {
      T expected(0.0F);
      for (int k = entries.begin; k < entries.end; ++k)
        expected += load<T>(shares.value[k] + head) * load<T>(shares.gradient[k] + head);
      for (int k = entries.begin; k < entries.end; ++k) {
        const T byScore = load<T>(shares.value[k] + head) * (load<T>(shares.gradient[k] + head) - expected);
        const T bySum = xsimd::select(sumAt<T>(row, k, head) > T(0.0F), byScore, byScore * slope);
        store(shares.gradient[k] + head, bySum);
        addTo(intoRows[row] + head, bySum);
      }
    });
  }
};

}  // namespace

Var sparseProduct(const SparseMatrix& matrix, const Var& x, const Finish& finish, Dropout dropout) {
  const auto [out, values] = x.tape->recordClosure(
      matrix.rows().count(), x.width(), [=, columns = &matrix.columns()](const Var& result) {
        Unfinisher::runAll(result, finish);
        multiplyLines(*x.tape, *columns, dropout, result.gradient, Destination::adding(x.gradient));
      });
  multiplyLines(*x.tape, matrix.rows(), dropout, x.value, destinationOf(values, finish));
  return out;
}

Var weightedProduct(const SparseMatrix& pattern, Transpose transpose, const Var& weights, const Var& x,
                    const Finish& finish) {
  const SparseLines* rows = &pattern.rows();
  const SparseLines* columns = &pattern.columns();
  if (transpose == Transpose::Yes) std::swap(rows, columns);
  const auto [out, values] = x.tape->recordClosure(rows->count(), x.width(), [=](const Var& result) {
    Unfinisher::runAll(result, finish);
    multiplyWeighted(*columns, weights, result.gradient, Destination::adding(x.gradient));
    chunksOf(*rows, x.width()).run([&](int /*chunk*/, Range range) {
      addWeightGradients(*rows, range, result.gradient, x.value, weights.gradient);
    });
  });
  multiplyWeighted(*rows, weights, x.value, destinationOf(values, finish));
  return out;
}

Var attention(const SparseMatrix& pattern, const Var& ofRows, const Var& ofColumns, float slope) {
  const AttentionScores scores{&pattern.rows(), ofRows.value, ofColumns.value, slope};
  const int heads = ofRows.width();
  const RowChunks chunks = chunksOf(pattern.rows(), 16 * heads);
  const auto output = ofRows.tape->recordClosure(pattern.entryCount(), heads, [=](const Var& shares) {
    chunks.run([&](int /*chunk*/, Range rows) {
      for (int row = rows.begin; row < rows.end; ++row) scores.unshare(row, shares, ofRows.gradient);
    });
    for (int k = 0; k < shares.rows(); ++k) {
      float* const into = ofColumns.gradient[scores.lines->others[k]];
      addRows(into, shares.gradient[k], heads, into);
    }
  });
  chunks.run([&](int /*chunk*/, Range rows) {
    for (int row = rows.begin; row < rows.end; ++row) scores.share(row, output.value);
  });
  return output.var;
}

Var maximum(const SparseMatrix& pattern, const Var& x) {
  const SparseLines& lines = pattern.rows();
  const int width = x.width();
  // Which row each maximum came from: the first, of equal ones.
  const std::span<Id> winners = x.tape->ids(lines.count() * width);
  const auto [out, values] = x.tape->recordClosure(lines.count(), width, [=](const Var& result) {
    for (int i = 0; i < countOf(winners); ++i) {
      if (winners[i] >= 0) x.gradient[winners[i]][i % width] += result.gradient.data[i];
    }
  });
  std::ranges::fill(winners, -1);
  fillRow(values.data, countOf(winners), 0);
  for (int row = 0; row < lines.count(); ++row) {
    for (const Id other : slice(std::span(lines.others), lines.range(row))) {
      const float* const candidate = x.value[other];
      for (int i = 0, place = row * width; i < width; ++i, ++place) {
        if (winners[place] >= 0 && candidate[i] <= values.data[place]) continue;
        winners[place] = other;
        values.data[place] = candidate[i];
      }
    }
  }
  return out;
}

}  // namespace triplelab
