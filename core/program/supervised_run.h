#pragma once

#include "core/program/program.h"
#include "core/runtime/channel.h"

#include <QTemporaryFile>

namespace strideview {

/// A temporary file that has no name, so it is gone with this object or the process.
class NamelessFile : public QTemporaryFile {
public:
    /// Throws an Error if the temporary folder cannot be written.
    NamelessFile();

    void append(std::span<const std::byte> bytes);
    [[nodiscard]] std::string contents(std::size_t mostBytes);
    [[nodiscard]] std::string procPath();
};

/// Runs a built program within the limits, and says how it ended. `started` is called once the
/// executable's file is no longer needed. Fills all of the result but the trace.
std::vector<channel::Event> supervise(const QString& executable, const ProgramRequest& request,
                                      const TraceHeader& header,
                                      const std::function<void()>& started,
                                      const Progress& progress, NamelessFile& steps,
                                      ProgramResult& result);

/// The program's steps with the findings that came later, its last output, and its ending.
std::shared_ptr<const Trace> assembleTrace(NamelessFile& steps, const TraceHeader& header,
                                           const std::vector<channel::Event>& events,
                                           const ProgramResult& result, const Progress& progress);

} // namespace strideview
