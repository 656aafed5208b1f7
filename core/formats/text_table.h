#pragma once

#include "core/formats/matrix_file.h"

class QIODevice;

namespace strideview {

/// CSV and its kin, as float64, or as complex128 if any cell is complex.
LoadedMatrix readTextTable(QIODevice& file, const Progress& progress = {});

} // namespace strideview
