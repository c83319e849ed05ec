#pragma once

#include "embedding/model.h"

namespace triplelab {

std::unique_ptr<Model> makeTypedModel(const Options& options);

inline constexpr ModelType kTypedModel{
    "custom", "Your own", Family::Typed, "", "A score function that you type.", makeTypedModel};

}  // namespace triplelab
