#pragma once

#include "core/program/build_directory.h"
#include "core/program/tool_runner.h"

namespace strideview {

/// What is built, where, and by what means.
struct Build {
    const ProgramRequest& request;
    /// The program's file, followed by its own headers.
    const std::vector<SourceFile>& sources;
    const BuildDirectory& directory;
    ToolRunner& tools;
};

// Each leaves the executable in the build directory, or returns the log of the step that failed.
std::optional<QString> buildForSimulator(const Build& build);
std::optional<QString> buildForGpu(const Build& build);

} // namespace strideview
