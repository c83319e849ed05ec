#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "logic/patterns.h"

namespace triplelab {

// A model captures a rule if some relation parameters make it hold for all entity vectors, without emptying
// a relation or forcing another rule. That says nothing about whether training finds them.
struct Theory {
  enum class Answer : uint8_t { Yes, No, Disputed, Unknown };

  Answer answer = Answer::Unknown;
  // The condition on the parameters, or why there is none.
  std::string_view reason;
  // Where definitions part, if they do.
  std::string_view dispute;
};

// Of any other than a built-in model, nothing is known.
Theory theoryOf(std::string_view model, Pattern pattern);
// Whether some parameters separate any true facts from any false ones.
Theory fullExpressivenessOf(std::string_view model);

// Whether so many passes among the trials bear the theory out. Empty if the theory gives no answer.
std::optional<bool> agreesWith(const Theory& theory, int passed, int trials);

}  // namespace triplelab
