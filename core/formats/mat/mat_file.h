#pragma once

#include "core/formats/matrix_file.h"

class QFile;

namespace strideview {

/// False for a table that MATLAB's save -ascii wrote, whatever its name.
bool isMatFile(QFile& file);

/// One numeric, logical or sparse variable or field of a file of version 4 to 7.3, with MATLAB's
/// axes.
LoadedMatrix readMatFile(QFile& file, const ReadOptions& options, const Progress& progress = {});

} // namespace strideview
