#pragma once

#include "core/trace/trace.h"

#include <QStringList>
#include <atomic>

namespace strideview {

struct ProgramLimits {
    /// Of the run. The build has as long again, and at least a minute.
    double seconds = 20;
    std::size_t memoryBytes = std::size_t{4} << 30;
    /// Standard output and standard error together.
    std::size_t outputBytes = std::size_t{4} << 20;
    std::size_t traceBytes = std::size_t{256} << 20;
    /// How many threads may run blocks on the simulated device. 0 means one for each core that the
    /// process may use.
    unsigned workers = 0;
};

inline constexpr std::size_t largestSourceBytes = std::size_t{4} << 20;

struct ProgramRequest {
    /// Names the program, and its folder holds the program's own headers. The file need not exist.
    QString path;
    /// The source, which may be newer than the file.
    QString text;
    QStringList arguments{};
    /// Without it, the program reads this process's standard input.
    std::optional<QByteArray> input{};
    /// Empty for this process's.
    QString workingFolder{};
    bool onGpu = false;
    ProgramLimits limits{};
    /// Set it from any thread to end the run and keep the steps so far.
    std::shared_ptr<std::atomic<bool>> stop = std::make_shared<std::atomic<bool>>(false);
};

enum class Outcome : std::uint8_t { Finished, Crashed, Stopped, NotCompiled };

/// Why a program was not built.
struct Diagnostic {
    /// The line is 0 where there is none, as for a missing main().
    SourcePlace place;
    std::uint32_t column = 0;
    std::string message;
    /// A part of CUDA that Strideview lacks: no mistake of the user's.
    bool unsupported = false;

    bool operator==(const Diagnostic&) const = default;
};

struct ProgramResult {
    Outcome outcome = Outcome::NotCompiled;
    /// Unless it finished, a message that says what ended it and what to try.
    std::string ending;
    /// Only if it finished.
    std::optional<int> exitStatus;
    std::string output;
    std::string errorOutput;
    std::vector<Diagnostic> diagnostics;
    /// What was not checked or not recorded.
    std::vector<std::string> notes;
    /// With the findings and the sources. Null if the program never started.
    std::shared_ptr<const Trace> trace;
};

/// Decodes a source file as an editor does. Throws an Error that names the file.
QString readSource(const QString& path);

/// Builds and runs the program in child processes, with this user's rights. Throws an Error if the
/// tools or the GPU are missing. No process or temporary file outlives the call.
ProgramResult runProgram(const ProgramRequest& request, const Progress& progress = {});

} // namespace strideview
