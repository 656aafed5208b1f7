#pragma once

#include "core/runtime/hooks.h"

namespace strideview::runtime {

struct StoredRange;
struct TrackedAllocation;

/// The store gives a first value to what `new` has just made.
inline constexpr std::uint32_t siteInitialises = 1U << 31;

/// An access of host code, with the allocation that it reached last. The compiler pass builds the
/// first two fields, in this order, and fills the rest with zeros.
struct HostSite {
    TrackedAllocation* allocation;
    Site site;
    /// The name by which the recorder knows the site's file, once a store has needed it.
    const char* sourceName;
    /// Where its stores are noted, for as long as the allocation's StoredRanges have this version.
    StoredRange* stored;
    std::uint64_t storedVersion;
    /// In a library's code, the call of the user's that those stores are put down to.
    const HostSite* caller;
};

} // namespace strideview::runtime
