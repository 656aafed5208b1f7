#pragma once

#include "core/formats/matrix_file.h"

class QIODevice;

namespace strideview {

class ChosenArray;
class OutputFile;
struct NpyHeader;

bool startsAsNpy(QIODevice& file);

/// Versions 1 to 3, either byte order, C or Fortran order. Pickles are refused, never loaded.
LoadedMatrix readNpy(QIODevice& file, const ReadOptions& options, const Progress& progress = {});

/// The chosen part of the array whose header has just been read. Leaves `file` after the array.
LoadedMatrix readNpyElements(QIODevice& file, const NpyHeader& header, const ChosenArray& chosen,
                             const Progress& progress);

/// For callers of writeNpy that can tell before the work is done.
[[noreturn]] void refuseRaggedNpy();

void writeNpy(const Matrix& matrix, OutputFile& file);

} // namespace strideview
