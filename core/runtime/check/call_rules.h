#pragma once

#include "core/runtime/check/memory_map.h"
#include "core/runtime/check/report.h"

// The rules that raise findings at frees, allocations and launches. Those for copies are in copy.h.

namespace strideview::runtime {

/// The function or operator with which the program frees memory.
enum class Freer : std::uint8_t {
    Free,
    Delete,
    DeleteArray,
    CudaFree,
    CudaFreeHost,
    CudaFreeArray
};

/// Returns the name as a program spells it, such as "delete[]".
std::string_view nameOf(Freer freer);

/// Returns a finding unless `freer` may free this address. `allocation` is the one that the address
/// belongs to, or null if it belongs to none that is known.
std::optional<Report> checkFree(Freer freer, Address address, TrackedAllocation* allocation);

/// If a destructor has freed the allocation, rewords a finding about a later use or free of it.
Report blameDestructor(Report report, const TrackedAllocation& allocation);

/// Rewords a second free that a destructor makes, after other code has made the first.
Report freedBeforeDestructor(Report report, const TrackedAllocation& allocation,
                             std::string_view className);

/// Reports that a function such as cudaMalloc was given null instead of the address of a pointer.
Report nowhereToStore(std::string_view function);

/// Reports a leak. All of the allocations were made by the same line and never freed.
Report leakReport(const std::vector<TrackedAllocation*>& allocations);

/// The sizes that a launch gives between <<< and >>>.
struct LaunchShape {
    std::array<std::uint32_t, 3> grid{};
    std::array<std::uint32_t, 3> block{};
    std::size_t sharedBytes = 0;
    /// The most dynamic shared memory that a launch of this kernel may ask for.
    std::size_t sharedLimitBytes = 0;
    /// The most threads that the kernel's __launch_bounds__ allow in a block, or 0.
    std::size_t boundThreads = 0;

    [[nodiscard]] std::size_t blockThreads() const;
    [[nodiscard]] std::size_t gridBlocks() const;
};

inline constexpr std::size_t mostBlockThreads = 1024;
/// The shared memory that a block may have unless cudaFuncSetAttribute has allowed it more.
inline constexpr std::size_t defaultSharedBytes = 49152;

/// Returns a finding if a GPU would refuse the launch.
std::optional<Report> checkLaunch(std::string_view kernel, const LaunchShape& shape);

/// Reports that a real GPU has ended the kernel with this status. `hostArgument` is an allocation
/// of ordinary host memory that was passed to the kernel, or null if there was none.
Report faultOnGpu(std::string_view kernel, Status status, TrackedAllocation* hostArgument);

/// Names a thread, as in "thread (3, 1) of block (0, 2)". Threads are numbered through the whole
/// grid, block by block, as in Access::thread.
std::string threadText(const LaunchShape& shape, std::uint64_t thread);

/// Writes the size of a grid or a block as "(16, 16)", or as "256" if it has one dimension.
std::string dimensionsText(const std::array<std::uint32_t, 3>& sizes);

} // namespace strideview::runtime
