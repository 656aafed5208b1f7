#pragma once

#include "core/formats/matrix_file.h"

class QIODevice;

namespace strideview {

bool startsAsMatrixMarket(QIODevice& file);

/// Array or coordinate form, with any field and symmetry, as a dense matrix: int64 for integers,
/// complex128 for complex values, and otherwise float64.
LoadedMatrix readMatrixMarket(QIODevice& file, const Progress& progress = {});

} // namespace strideview
