#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/rows.h"

namespace triplelab {

// Named tensors and numbers on their way to or from a saved file. One function lists an object's state for
// both directions, so the two cannot drift apart. What is read is foreign, and must be checked.
class Archive {
 public:
  enum class Type : uint8_t { Float32, Float64, Int32 };

  struct Tensor {
    std::string name;
    Type type;
    int rows;
    int width;
    void* data;
  };

  explicit Archive(bool reads) : reads_(reads) {}
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  virtual ~Archive() = default;

  bool reads() const { return reads_; }

  // Reading fails unless the numbers are finite.
  void parameters(const std::string& name, Rows rows);
  void floats(const std::string& name, Rows rows) {
    exchange({name, Type::Float32, rows.count, rows.width, rows.data});
  }

  // A row for each item, which consists of numbers of this type. Reading sets their count.
  template <class Item>
  void list(const std::string& name, Type type, std::vector<Item>& items) {
    if (reads_) items.resize(storedRows(name));
    const int width = sizeof(Item) / (type == Type::Float64 ? 8 : 4);
    exchange({name, type, countOf(items), width, items.data()});
  }

  // An empty one stands for none.
  virtual void number(const std::string& name, std::optional<double>& value) = 0;
  // These return what was read, or else the value. Reading fails on an empty number.
  double real(const std::string& name, double value);
  int64_t whole(const std::string& name, int64_t value, int64_t lowest, int64_t highest);

  template <class... Parts>
  [[noreturn]] static void reject(const Parts&... reason) {
    fail(ErrorCode::InvalidData, "The saved model is damaged: ", reason..., ".");
  }

 protected:
  // Reading fails unless a tensor of this name, type and shape is stored.
  virtual void exchange(const Tensor& tensor) = 0;
  virtual int storedRows(const std::string& name) = 0;

 private:
  bool reads_;
};

}  // namespace triplelab
