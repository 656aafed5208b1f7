#pragma once

#include "core/runtime/recorder/call.h"

// The kernels and device variables that the program registers as it starts.

namespace strideview::runtime {

/// "scale<float>"
std::string kernelName(const void* stub);

/// Makes an allocation of each device variable that has none yet, and links its host stand-in to
/// it. It cannot be done as they register, because the device is not ready then.
void addSymbols(Session& session);

} // namespace strideview::runtime
