#pragma once

#include "core/formats/matrix_file.h"

class QIODevice;

namespace strideview {

class OutputFile;

bool startsAsNpy(QIODevice& file);

/// Versions 1 to 3, either byte order, C or Fortran order. Pickles are refused, never loaded.
Matrix readNpy(QIODevice& file, const Progress& progress = {});
/// The same, with that axis first if there are three.
LoadedMatrix readNpyArray(QIODevice& file, std::size_t sliceAxis, const Progress& progress = {});

/// For callers of writeNpy that can tell before the work is done.
[[noreturn]] void refuseRaggedNpy();

void writeNpy(const Matrix& matrix, OutputFile& file);

} // namespace strideview
