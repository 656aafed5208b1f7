#pragma once

#include "core/runtime/check/report.h"

// The findings about what a GPU cannot run although it is no stray access. `thread` starts a
// sentence.

namespace strideview::runtime {

/// `toHost` says that the pointer leads into the program's host code.
Report callsNoDeviceFunction(std::string_view thread, bool toHost);
Report callsHostFunction(std::string_view thread, std::string_view function);
Report writesConstant(std::string_view thread, std::string_view variable);
Report overflowsStack(std::string_view thread, std::size_t depth, std::size_t stackBytes);

} // namespace strideview::runtime
