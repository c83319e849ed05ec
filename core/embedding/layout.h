#pragma once

#include <string>
#include <vector>

#include "base/options.h"
#include "base/rows.h"
#include "learning/regulariser.h"

namespace triplelab {

// What the row of an entity or a relation holds: some named fields, end to end.
struct RowLayout {
  struct Field {
    std::string name;
    int width;
  };

  RowLayout(Numbers numbers, std::initializer_list<Field> list);
  // Each field has as many of the numbers as the option "dimension" says.
  static RowLayout of(Numbers numbers, const Options& options,
                      std::initializer_list<const char*> names = {"vector"});
  void add(std::string name, int numberCount);

  Numbers numbers;
  std::vector<Field> fields;
  int width = 0;
};

struct SharedTensor {
  const char* name;
  int rows;
  int width;
  float deviation;  // Of its starting values.
  int offset;

  template <class Float>
  RowsOf<Float> in(RowsOf<Float> table) const {
    return {table.data + offset, rows, width, width};
  }
};

// Shared tensors lie end to end in one table, so that they train and are kept like any other rows.
class SharedLayout {
 public:
  static constexpr int kTableWidth = 512;

  // Every fact of a batch moves these numbers, so they learn at only this share of the learning rate.
  explicit SharedLayout(float pace = 1) : pace_(pace) {}

  SharedTensor add(const char* name, int rows, int width, float deviation);

  std::span<const SharedTensor> tensors() const { return tensors_; }
  float pace() const { return pace_; }
  int tableRows() const { return divideUp(numbers_, kTableWidth); }

 private:
  std::vector<SharedTensor> tensors_;
  int numbers_ = 0;
  float pace_;
};

}  // namespace triplelab
