#include "embedding/layout.h"

namespace triplelab {

RowLayout::RowLayout(Numbers numbers, std::initializer_list<Field> list) : numbers(numbers), fields(list) {
  for (const Field& field : list) width += field.width;
}

RowLayout RowLayout::of(Numbers numbers, const Options& options, std::initializer_list<const char*> names) {
  RowLayout layout(numbers, {});
  for (const char* name : names) layout.add(name, options.integer("dimension") * partsOf(numbers));
  return layout;
}

void RowLayout::add(std::string name, int numberCount) {
  fields.push_back({std::move(name), numberCount});
  width += numberCount;
}

SharedTensor SharedLayout::add(const char* name, int rows, int width, float deviation) {
  tensors_.push_back({name, rows, width, deviation, numbers_});
  numbers_ += rows * width;
  return tensors_.back();
}

}  // namespace triplelab
