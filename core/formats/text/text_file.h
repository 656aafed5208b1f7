#pragma once

#include "core/formats/matrix_file.h"

class QIODevice;

namespace strideview {

/// Text in any of the forms of docs/text-files.md. The file must be seekable.
LoadedMatrix readText(QIODevice& file, const ReadOptions& options, const Progress& progress = {});

} // namespace strideview
