#pragma once

#include "core/program/nameless_file.h"
#include "core/program/program.h"
#include "core/runtime/channel.h"

namespace strideview {

/// Fills in the trace and the launches of a result that supervise() has filled otherwise. The trace
/// is the program's steps, with the findings that came later, its last output and its ending.
void assembleTrace(NamelessFile& steps, const TraceHeader& header,
                   const std::vector<channel::Event>& events, const Progress& progress,
                   ProgramResult& result);

} // namespace strideview
