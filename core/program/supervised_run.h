#pragma once

#include "core/program/nameless_file.h"
#include "core/program/program.h"
#include "core/runtime/channel.h"

namespace strideview {

/// Runs a built program within the limits, and returns the events that it has sent. The program
/// writes its steps to `steps`. `started` is called once the executable's file is no longer needed.
/// Fills in the result's outcome, ending, exit status, output and notes.
std::vector<channel::Event> supervise(const QString& executable, const ProgramRequest& request,
                                      const TraceHeader& header,
                                      const std::function<void()>& started,
                                      const Progress& progress, NamelessFile& steps,
                                      ProgramResult& result);

} // namespace strideview
