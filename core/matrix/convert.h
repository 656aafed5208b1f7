#pragma once

#include "core/base/progress.h"
#include "core/matrix/matrix.h"

namespace strideview {

struct Conversion {
    Matrix matrix;
    /// Tells the user what was rounded or dropped; empty when every value is exact.
    std::string loss;
};

/// Throws an Error that names the first value that `type` cannot hold.
Conversion convert(const Matrix& source, ElementType type, const Progress& progress = {});

} // namespace strideview
