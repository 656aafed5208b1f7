#pragma once

#include "core/program/program.h"

// These functions read or adapt a program's text before it is compiled.

namespace strideview {

/// Returns the program's file, followed by its own headers, whether it includes them directly or
/// not.
std::vector<SourceFile> gatherSources(const ProgramRequest& request);

/// Rewrites what nvcc accepts and clang does not. Every line keeps its number.
QString forClang(QString text);

/// The #include lines of standard headers with which the text starts. They are worth precompiling.
QString leadingIncludes(const QString& text);

} // namespace strideview
