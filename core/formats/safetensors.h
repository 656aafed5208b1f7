#pragma once

#include "core/formats/matrix_file.h"

class QIODevice;

namespace strideview {

/// The format has no signature, but starts with a length and a JSON object.
bool startsAsSafetensors(QIODevice& file);

/// One tensor. The others are not read.
LoadedMatrix readSafetensors(QIODevice& file, const ReadOptions& options,
                             const Progress& progress = {});

} // namespace strideview
