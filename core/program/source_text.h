#pragma once

#include "core/program/program.h"

// These functions read or adapt a program's text before it is compiled.

namespace strideview {

/// Returns the program's file, the headers beside it that its text seems to include, and the code
/// that is appended to it. This is for text that no compiler has accepted yet; a build learns the
/// headers from its compiler.
std::vector<SourceFile> gatherSources(const ProgramRequest& request);

/// The text in quotes, as a C++ compiler reads it back.
std::string stringLiteral(std::string_view text);

/// Rewrites what nvcc accepts and clang does not. Every line keeps its number.
QString forClang(QString text);

/// The #include lines of standard headers with which the text starts. They are worth precompiling.
QString leadingIncludes(const QString& text);

} // namespace strideview
