#pragma once

#include "core/formats/matrix_file.h"

class QFile;

namespace strideview {

/// One array of a zip archive of .npy files, or the dense form of SciPy's sparse matrix.
LoadedMatrix readNpz(const QFile& file, const ReadOptions& options, const Progress& progress = {});

} // namespace strideview
