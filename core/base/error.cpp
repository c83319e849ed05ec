#include "base/error.h"

namespace triplelab {

void Error::raise(ErrorCode code, std::initializer_list<TextPiece> message) {
  throw Error(code, TextPiece::join(message));
}

}  // namespace triplelab
