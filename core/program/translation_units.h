#pragma once

#include "core/program/build.h"

// What both routes need to compile a project: its files in the build folder, and its options in
// terms of that folder.

namespace strideview {

enum class Language : std::uint8_t { Cuda, Cpp, C };

/// A source file that is compiled by itself.
struct TranslationUnit {
    Language language;
    /// It tells the unit's files in the build folder apart, and is empty in a program of one file.
    QString number;
    /// The name of its copy in the build folder.
    QString file;
    /// Its name and its text among the program's sources.
    SourceFile source;

    [[nodiscard]] QString object() const { return "host" + number + ".o"; }
};

/// The first file and the project's others, without their headers, and then any appended code.
/// Throws an Error that names a file which cannot be read.
std::vector<SourceFile> listedSources(const ProgramRequest& request);

/// Writes the units into the build folder, the text of those in CUDA as `adapt` makes it. A program
/// of one file is CUDA whatever its name.
std::vector<TranslationUnit> writeUnits(const Build& build, QString (*adapt)(QString) = nullptr);

/// The options, for clang or GCC, that say where a unit's headers are. The user's folders get
/// relative names, which is how the compiler pass tells their files from a library's.
QStringList searchOptions(const ProgramRequest& request, const TranslationUnit& unit);

/// The -D and -U options that the system's and CUDA's own headers look at.
QStringList earlyMacros(const Project& project);

/// Writes a header with the other macros and the forced includes, and returns the options that
/// include it.
QStringList writePreamble(const Build& build);

/// The way from the build folder to one of the user's files, by its name among the sources.
QString localPath(const std::string& name);

/// Adds the user's headers to the build's sources: those in the dependency files that the compilers
/// have left in the build folder and, as a compiler that fails may leave none, those in its log.
void addIncludedSources(const Build& build, const std::optional<QString>& log);

} // namespace strideview
