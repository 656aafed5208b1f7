#pragma once

#include "core/program/program.h"

namespace strideview {

/// The errors in what a compiler or a linker has printed, each once, at the user's own lines.
/// `simulated` says whether a missing part of CUDA is Strideview's gap.
std::vector<Diagnostic> diagnosticsOf(const QString& log, const std::vector<SourceFile>& sources,
                                      bool simulated);

} // namespace strideview
