#pragma once

#include "core/runtime/host_site.h"
#include "core/trace/ids.h"

// The simulator's functions that the inlined checks of host code fall back on. Each returns the
// place where the access is then really made. `strides` is the word that Strides reads.

namespace strideview::runtime {
extern "C" {

STRIDEVIEW_RARELY_CALLED void* __sv_host_load(void* address, void* base, HostSite* site,
                                              std::uint64_t strides);
STRIDEVIEW_RARELY_CALLED void* __sv_host_store(void* address, void* base, HostSite* site,
                                               std::uint64_t strides);

/// The user's code sets this before it calls a library's template.
extern HostSite* __sv_host_caller; // NOLINT(readability-identifier-naming)
}
} // namespace strideview::runtime
