#pragma once

#include "core/formats/mat/matio_reader.h"

#include <matio.h>

namespace strideview {

/// A variable or a field of a struct, with libmatio's description of it.
struct FoundVariable {
    matvar_t* found;
    MatVariable variable;
};

/// The variable at that position of a file, followed by its fields if it is a struct, and theirs.
std::vector<FoundVariable> variablesIn(matvar_t& found, std::size_t position);

/// Of one part, if it is complex. Nothing for a class that holds no numbers.
std::optional<ElementType> typeOfClass(matio_classes kind);

} // namespace strideview
