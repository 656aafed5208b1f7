#pragma once

#include "core/program/build_directory.h"
#include "core/program/tool_runner.h"

namespace strideview {

/// What is built, where, and by what means.
struct Build {
    const ProgramRequest& request;
    /// The program's source files. Building adds the headers that the compiler has read.
    std::vector<SourceFile>& sources;
    const BuildDirectory& directory;
    ToolRunner& tools;
};

// Each leaves the executable in the build directory, or returns the log of the step that failed.
std::optional<QString> buildForSimulator(const Build& build);
std::optional<QString> buildForGpu(const Build& build);

/// Builds no program, but leaves two files from which the kernels can be learned: host.o, whose
/// debugging information has their parameters, and device.ll with their code as LLVM's text.
std::optional<QString> describeForSimulator(const Build& build);

/// Builds no program, but has the syntax reader write to syntax.txt the tree of one of the
/// sources, as the host's side of the unit with this index sees it.
std::optional<QString> readSyntax(const Build& build, std::size_t unit, const std::string& name);

} // namespace strideview
