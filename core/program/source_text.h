#pragma once

#include "core/program/program.h"

// What is read from a program's text before it is compiled.

namespace strideview {

/// The program, then the headers beside it that it includes, directly or not.
std::vector<SourceFile> gatherSources(const ProgramRequest& request);

/// The same lines, without what nvcc lets pass and clang does not.
QString forClang(QString text);

/// The #include lines of standard headers with which the text starts. They are worth precompiling.
QString leadingIncludes(const QString& text);

} // namespace strideview
