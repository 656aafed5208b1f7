#pragma once

#include "core/base/progress.h"
#include "core/matrix/matrix.h"

class QIODevice;

namespace strideview {

class OutputFile;

bool startsAsNpy(QIODevice& file);

/// Versions 1 to 3, either byte order, C or Fortran order. Pickles are refused, never loaded.
Matrix readNpy(QIODevice& file, const Progress& progress = {});

void writeNpy(const Matrix& matrix, OutputFile& file);

} // namespace strideview
