#pragma once

#include "core/runtime/executor/context.h"

// The executor's functions that the inlined checks fall back on. Those for an access return the
// place where it is then really made.

namespace strideview::runtime {
extern "C" {

STRIDEVIEW_RARELY_CALLED LoadTarget __sv_device_load(Address address, Address base,
                                                     DeviceSite* site);
/// `value` has the bits that are stored, unless the site is opaque.
STRIDEVIEW_RARELY_CALLED void* __sv_device_store(Address address, Address base, DeviceSite* site,
                                                 std::uint64_t value, std::uint64_t taint);
/// The access lies outside the local array that starts at `base`.
STRIDEVIEW_RARELY_CALLED void* __sv_stray_local(Address address, Address base, const Site* site,
                                                const ProgramVariable* variable,
                                                std::uint64_t writes);
/// A value with this taint, which is not 0, has decided something.
STRIDEVIEW_RARELY_CALLED void __sv_use_taint(std::uint64_t taint);
/// The thread uses a value that this shuffle has fetched from a lane that took no part. If
/// `onlyFirstLane` is set, that matters only in lane 0, whose result a reduction keeps.
STRIDEVIEW_RARELY_CALLED void __sv_use_absent_lane(const Site* shuffle,
                                                   std::uint64_t onlyFirstLane);
STRIDEVIEW_RARELY_CALLED void __sv_overflow_stack(const Site* call);
STRIDEVIEW_RARELY_CALLED void __sv_reach_line(const Site* site);
STRIDEVIEW_RARELY_CALLED void __sv_make_room_in_log();
}
} // namespace strideview::runtime
