#pragma once

#include <QString>
#include <optional>

namespace strideview {

/// How a compiler or a linker has ended.
struct ToolEnding {
    /// The signal that ended it, or 0 if it exited.
    int signal = 0;
    int exitValue = 0;
    /// All that it has printed, in English.
    QString log{};
};

/// For a tool that has failed, says what happened if the fault is not in the program that it was
/// given: "crashed", or "ran out of memory". Returns nothing if it has rejected the program.
std::optional<std::string> toolFailure(const ToolEnding& ending);

} // namespace strideview
