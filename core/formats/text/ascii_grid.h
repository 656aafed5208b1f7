#pragma once

#include "core/formats/matrix_file.h"

class QIODevice;

namespace strideview {

bool startsAsAsciiGrid(QIODevice& file);

/// A raster of Esri or GRASS: lines such as "ncols 4", and then the cells. Those with the header's
/// value for missing data become NaN.
LoadedMatrix readAsciiGrid(QIODevice& file, const Progress& progress = {});

} // namespace strideview
