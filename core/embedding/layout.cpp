#include "embedding/layout.h"

namespace triplelab {

RowLayout::RowLayout(Numbers numbers, std::initializer_list<Field> list) : numbers(numbers), fields(list) {
  for (const Field& field : list) width += field.width;
}

RowLayout RowLayout::of(Numbers numbers, const Options& options, std::initializer_list<const char*> names) {
  RowLayout layout(numbers, {});
  for (const char* name : names) {
    layout.fields.push_back({name, options.integer("dimension") * partsOf(numbers)});
    layout.width += layout.fields.back().width;
  }
  return layout;
}

SharedTensor SharedLayout::add(const char* name, int rows, int width, float deviation) {
  tensors_.push_back({name, rows, width, deviation, numbers_});
  numbers_ += rows * width;
  return tensors_.back();
}

}  // namespace triplelab
