#pragma once

#include "core/runtime/executor/open_allocations.h"
#include "core/runtime/executor/scheduler.h"

namespace strideview::runtime {

/// A copy of some bytes, which can be put back where they came from.
struct SavedBytes {
    void* place;
    std::vector<std::byte> bytes;
};

/// A block that waits at a barrier of the whole grid while the others run. All blocks use the same
/// stacks and the same shared memory, so it is a copy of what its threads have there.
struct ParkedBlock {
    const Site* barrier = nullptr;
    std::vector<SavedBytes> parts{};

    void save(void* place, std::size_t bytes) {
        const auto* start = static_cast<const std::byte*>(place);
        parts.push_back({place, {start, start + bytes}});
    }
};

} // namespace strideview::runtime
