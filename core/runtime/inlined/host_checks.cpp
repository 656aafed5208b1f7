// The checks that the compiler pass inlines into the loops of host code. They settle an access to
// the allocation that its site reached last, and hand any other to the simulator. Like
// device_checks.cpp, this file is compiled both to LLVM bitcode and into the simulator's library.

#include "core/runtime/check/tracked_allocation.h"
#include "core/runtime/simulator/host_hooks.h"

#include <bit>
#include <cstring>

namespace strideview::runtime {
namespace {

[[gnu::always_inline]] inline bool covers(const TrackedAllocation* allocation, Address address,
                                          Address base, std::size_t bytes, std::uint64_t strides) {
    if (allocation == nullptr || !allocation->openToHost) [[unlikely]] {
        return false;
    }
    if (strides != 0 && strides != allocation->host.strides) [[unlikely]] {
        return false;
    }
    const std::size_t offset = address - allocation->address;
    if (offset >= allocation->bytes) [[unlikely]] {
        return false;
    }
    if (offset + bytes > allocation->bytes) [[unlikely]] {
        return false;
    }
    return base - allocation->address <= allocation->bytes;
}

} // namespace

extern "C" {

void* __sv_inlined_host_load(void* pointer, void* base, HostSite* site, std::uint64_t strides,
                             std::size_t bytes, std::uint64_t opaque) {
    const auto address = std::bit_cast<Address>(pointer);
    const TrackedAllocation* allocation = site->allocation;
    if (covers(allocation, address, std::bit_cast<Address>(base), bytes, strides)) [[likely]] {
        if (opaque != 0 || !allocation->shadow ||
            *allocation->shadow.at(address - allocation->address) == written) [[likely]] {
            return pointer;
        }
    }
    return __sv_host_load(pointer, base, site, strides);
}

void* __sv_inlined_host_store(void* pointer, void* base, HostSite* site, std::uint64_t strides,
                              std::size_t bytes, std::uint64_t inLibrary) {
    const auto address = std::bit_cast<Address>(pointer);
    TrackedAllocation* allocation = site->allocation;
    if (covers(allocation, address, std::bit_cast<Address>(base), bytes, strides) &&
        site->storedVersion == allocation->host.stores.version() &&
        (inLibrary == 0 || site->caller == __sv_host_caller)) [[likely]] {
        const std::size_t offset = address - allocation->address;
        site->stored->widen(offset, bytes);
        if (allocation->shadow) {
            std::memset(allocation->shadow.at(offset), written, bytes);
        }
        return pointer;
    }
    return __sv_host_store(pointer, base, site, strides);
}
}

} // namespace strideview::runtime
