#pragma once

#include "core/program/project.h"

#include <functional>
#include <optional>

namespace strideview {

/// The symbols that a 64-bit ELF object file uses and does not define.
QStringList undefinedSymbols(const QString& objectFile);

/// The -l options for those of NVIDIA's libraries, and for OpenMP's, that have these symbols.
QStringList librariesWith(const QStringList& symbols);

/// Calls `link` with further options for the linker, and returns the log of its last failure. The
/// project's own libraries are added only if the program needs more than it has, and one that is
/// not installed is left out, because Makefiles name many that a program never calls.
std::optional<QString>
linkWithLibraries(const Project& project, bool onGpu,
                  const std::function<std::optional<QString>(const QStringList&)>& link);

/// The words as GCC and the linkers read them from a file that is named after an @.
QByteArray responseFile(const QStringList& words);

} // namespace strideview
