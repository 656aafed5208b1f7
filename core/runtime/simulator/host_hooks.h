#pragma once

#include "core/runtime/host_site.h"
#include "core/trace/ids.h"

// The simulator's functions that the inlined checks of host code fall back on. Each returns the
// place where the access is then really made.

namespace strideview::runtime {
extern "C" {

STRIDEVIEW_RARELY_CALLED void* __sv_host_load(void* address, void* base, HostSite* site);
STRIDEVIEW_RARELY_CALLED void* __sv_host_store(void* address, void* base, HostSite* site);
}
} // namespace strideview::runtime
