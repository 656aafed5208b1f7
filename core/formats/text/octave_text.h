#pragma once

#include "core/formats/matrix_file.h"

class QIODevice;

namespace strideview {

bool startsAsOctaveText(QIODevice& file);

/// One variable, or one field of a struct, of what Octave's save writes by default.
LoadedMatrix readOctaveText(QIODevice& file, const ReadOptions& options,
                            const Progress& progress = {});

} // namespace strideview
