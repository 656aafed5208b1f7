#pragma once

#include "core/runtime/include/strideview/runtime_types.h"
#include "core/trace/ids.h"

#include <array>
#include <map>
#include <optional>

namespace strideview::runtime {

/// What cudaFuncSetAttribute has set for one kernel. It outlasts a reset.
struct KernelSettings {
    std::optional<std::size_t> dynamicSharedBytes{};
    int carveout = cudaSharedmemCarveoutDefault;
};

/// All that a program can set for the device, and that cudaDeviceReset puts back.
struct DeviceSettings {
    /// The value of each cudaLimit. Only those of the stack and the heap limit anything.
    std::array<std::size_t, 7> limits{1024, 8'650'752, std::size_t{8} << 20, 0, 2048,
                                      64,   9'830'400};
    /// Once a kernel has used the heap or printf's buffer, its size is fixed.
    bool heapUsed = false;
    bool printed = false;
    unsigned deviceFlags = 0;
    cudaFuncCache cachePreference = cudaFuncCachePreferNone;
    /// The start and the size of each range that cudaHostRegister has pinned.
    std::map<Address, std::size_t> registered;

    cudaError_t setLimit(cudaLimit limit, std::size_t value);
};

inline bool isSupported(cudaLimit limit) {
    return static_cast<unsigned>(limit) <= cudaLimitPersistingL2CacheSize &&
           limit != cudaLimitDevRuntimeSyncDepth;
}

inline cudaError_t DeviceSettings::setLimit(cudaLimit limit, std::size_t value) {
    constexpr std::size_t mostStackBytes = std::size_t{512} << 10;
    constexpr std::size_t leastHeapBytes = std::size_t{4} << 20;
    if (!isSupported(limit)) {
        return cudaErrorUnsupportedLimit;
    }
    if ((limit == cudaLimitMallocHeapSize && heapUsed) ||
        (limit == cudaLimitPrintfFifoSize && printed) ||
        (limit == cudaLimitStackSize && value > mostStackBytes)) {
        return cudaErrorInvalidValue;
    }
    limits.at(limit) = limit == cudaLimitMallocHeapSize ? std::max(value, leastHeapBytes)
                       : limit == cudaLimitStackSize    ? (value + 15) / 16 * 16
                                                        : value;
    return cudaSuccess;
}

} // namespace strideview::runtime
