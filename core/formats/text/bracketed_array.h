#pragma once

#include "core/formats/matrix_file.h"

#include <optional>

class QIODevice;

namespace strideview {

/// Reads an array as NumPy and PyTorch print it, or as it is written in Python, JSON, MATLAB or C.
/// Nothing if the text does not start as one.
std::optional<LoadedMatrix> readBracketedArray(QIODevice& file, const Progress& progress,
                                               bool ragged);

} // namespace strideview
