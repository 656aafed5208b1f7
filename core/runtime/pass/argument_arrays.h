#pragma once

#include "core/runtime/pass/instrumenter.h"

namespace strideview::runtime {

/// Registers an ArgumentLayout for each launch stub. The stubs must have been staged.
void describeArgumentArrays(Instrumenter& tools);

} // namespace strideview::runtime
