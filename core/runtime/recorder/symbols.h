#pragma once

#include "core/runtime/recorder/call.h"

// The kernels and device variables that the program registers as it starts.

namespace strideview::runtime {

/// Returns the name of the kernel that this host function launches, such as "scale<float>".
std::string kernelName(const void* stub);

/// Adds an allocation for each device variable that has none yet, and links it to the placeholder
/// that stands for the variable in host code. On a real GPU this cannot be done while the variables
/// are being registered, because the device is not ready then.
void addSymbols(Session& session);

} // namespace strideview::runtime
