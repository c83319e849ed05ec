#pragma once

#include <cstdint>
#include <stdexcept>

#include "base/text.h"

namespace triplelab {

enum class ErrorCode : uint8_t {
  InvalidOption,
  InvalidData,
  UnknownLabel,
  TooLarge,
  NoNegative,
  NothingToRank,
  Diverged,
  Disposed,
};

class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

template <class... Parts>
[[noreturn, gnu::cold]] void fail(ErrorCode code, const Parts&... parts) {
  throw Error(code, concat(parts...));
}

}  // namespace triplelab
