#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "graph/vocabulary.h"
#include "logic/syntax.h"

// Writes rules in the one spelling that the library gives back. What is written reads back the same.
namespace triplelab {

std::string writeEntity(std::string_view label);
std::string writeRelation(std::string_view label);
std::string writeVariable(std::string_view name, const Vocabulary& entities);

using NameWriter = std::function<std::string(const WrittenName& name, bool isRelation)>;

// Meets the names in the order that they are read.
std::string writeSentence(const Sentence& sentence, const NameWriter& write);

}  // namespace triplelab
