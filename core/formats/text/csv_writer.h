#pragma once

#include "core/base/progress.h"
#include "core/matrix/matrix.h"

namespace strideview {

class OutputFile;

/// Writes one line for each row, with every digit that readTextTable needs to give the same
/// values. Throws an Error for a stack of several slices. The caller commits the file.
void writeCsv(const Matrix& matrix, OutputFile& file, const Progress& progress = {});

} // namespace strideview
