#pragma once

#include "core/base/progress.h"
#include "core/formats/read_options.h"
#include "core/matrix/matrix.h"

#include <QString>

namespace strideview {

struct LoadedMatrix {
    Matrix matrix;
    /// What the user should know: lines that were skipped, digits that were lost.
    std::vector<std::string> notes;
};

/// Reads .npy or a text table. Throws an Error that names the file, the place and the cause.
LoadedMatrix readMatrixFile(const QString& path, const Progress& progress = {});

} // namespace strideview
