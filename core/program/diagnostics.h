#pragma once

#include "core/program/program.h"

namespace strideview {

/// The errors in what a compiler or a linker has printed, each once, at the user's own lines.
/// If `simulated`, an error about a part of CUDA that Strideview lacks is marked as unsupported.
/// With the request, a missing header or definition is looked for in the folders nearby.
std::vector<Diagnostic> diagnosticsOf(const QString& log, const std::vector<SourceFile>& sources,
                                      bool simulated, bool needsMain = true,
                                      const ProgramRequest* request = nullptr);

} // namespace strideview
