#pragma once

#include "core/formats/matrix_file.h"

class QIODevice;

namespace strideview {

/// What a format makes of a file of some size.
struct RawExtent {
    Shape shape;
    std::size_t pitchBytes = 0;
    /// After the last row and its padding, which may be missing.
    std::size_t unusedBytes = 0;
};

/// Throws an Error if the format contradicts itself or needs more than `fileBytes`.
RawExtent rawExtentOf(const RawFormat& format, std::size_t fileBytes);

LoadedMatrix readRaw(QIODevice& file, const RawFormat& format, std::size_t sliceAxis = 0,
                     const Progress& progress = {});

} // namespace strideview
