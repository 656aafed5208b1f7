#pragma once

#include "core/runtime/hooks.h"

// As in hooks.h, the compiler pass builds this structure field by field, in this order.

namespace strideview::runtime {

struct TrackedAllocation;

/// An access of host code, with the allocation that it reached last.
struct HostSite {
    TrackedAllocation* allocation;
    Site site;
};

} // namespace strideview::runtime
