#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <string_view>

namespace strideview {

/// What this process can still take: the least that the machine, its control group and
/// `ulimit -v` allow.
std::size_t availableHostBytes();

/// Throws an Error that names `what` unless `bytes` are available. Linux grants allocations that
/// it cannot back and kills the process later, so a failed malloc alone comes too late.
void requireHostBytes(std::size_t bytes, std::string_view what);

struct FreeBytes {
    void operator()(std::byte* bytes) const { std::free(bytes); }
};
using HostBytes = std::unique_ptr<std::byte, FreeBytes>;

/// Zeroed memory whose pages are taken on first use; null when there is none.
HostBytes allocateZeroed(std::size_t bytes);

} // namespace strideview
