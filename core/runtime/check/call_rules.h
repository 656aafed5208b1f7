#pragma once

#include "core/runtime/check/memory_map.h"
#include "core/runtime/check/report.h"

// The rules for calls other than copies.

namespace strideview::runtime {

enum class Freer : std::uint8_t { Free, Delete, DeleteArray, CudaFree, CudaFreeHost };

/// "delete[]"
std::string_view nameOf(Freer freer);

/// `allocation` holds the address, or is null in memory that is not known.
std::optional<Report> checkFree(Freer freer, Address address, TrackedAllocation* allocation);

/// An allocation is given null in place of the address of a pointer.
Report nowhereToStore(std::string_view function);

/// For the allocations that one line allocated and nothing freed.
Report leakReport(const std::vector<TrackedAllocation*>& allocations);

struct LaunchShape {
    std::array<std::uint32_t, 3> grid{};
    std::array<std::uint32_t, 3> block{};
    std::size_t sharedBytes = 0;
    /// What is left for dynamic shared memory in this kernel.
    std::size_t sharedLimitBytes = 0;

    [[nodiscard]] std::size_t blockThreads() const;
    [[nodiscard]] std::size_t gridBlocks() const;
};

inline constexpr std::size_t mostBlockThreads = 1024;
inline constexpr std::size_t defaultSharedBytes = 49152;

/// Nothing if a GPU accepts the launch.
std::optional<Report> checkLaunch(std::string_view kernel, const LaunchShape& shape);

/// A real GPU has ended the kernel with this status. `hostArgument` is ordinary host memory that it
/// was given, if any.
Report faultOnGpu(std::string_view kernel, Status status, TrackedAllocation* hostArgument);

/// "thread (3, 1) of block (0, 2)", for a number as in Access::thread.
std::string threadText(const LaunchShape& shape, std::uint64_t thread);

/// "(16, 16)", or "256" for one dimension.
std::string dimensionsText(const std::array<std::uint32_t, 3>& sizes);

} // namespace strideview::runtime
