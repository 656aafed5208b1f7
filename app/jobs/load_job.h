#pragma once

#include "core/formats/matrix_file.h"

#include <optional>

namespace strideview {

/// Reads a matrix file and converts it, if a type is given. Errors name the file.
LoadedMatrix loadMatrix(const QString& path, std::optional<ElementType> type,
                        const Progress& progress = {}, const ReadOptions& options = {});

} // namespace strideview
