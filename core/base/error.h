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

  [[noreturn, gnu::cold]] static void raise(ErrorCode code, std::initializer_list<TextPiece> message);

 private:
  ErrorCode code_;
};

template <class... Parts>
[[noreturn, gnu::always_inline]] inline void fail(ErrorCode code, const Parts&... parts) {
  Error::raise(code, {parts...});
}

}  // namespace triplelab
