#pragma once

#include "core/runtime/executor/launch_plan.h"
#include "core/runtime/replay/launch_file.h"

#include <map>
#include <mutex>
#include <unordered_map>

namespace strideview::runtime {

/// Keeps what each launch starts from, so that another process can replay it.
///
/// Only the allocations that a launch reaches are saved, and equal contents only once. The file has
/// a fixed limit. Its first half is filled once, by the run's first launches. The two other
/// quarters take turns, so that the latest launches are kept too, and those in between are given
/// up.
class LaunchKeeper {
public:
    /// With a limit of 0, nothing is kept.
    explicit LaunchKeeper(std::size_t limitBytes);

    void begin(std::size_t step, const LaunchPlan& plan);
    /// Call it before the launch first accesses an allocation. Any worker may call it.
    void keep(const TrackedAllocation& allocation);
    void noteMalloc(KernelMalloc made);
    void end();

private:
    struct Area {
        std::uint64_t start = 0;
        std::uint64_t end = 0;
        std::uint64_t next = 0;
        /// The offsets of its pieces, by a hash of their contents.
        std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint64_t> pieces{};
    };

    /// Gives up the launch if the bytes do not fit.
    FilePiece save(std::span<const std::byte> bytes);
    bool makeRoom(std::size_t bytes);

    bool m_enabled;
    std::array<Area, 3> m_areas;
    std::size_t m_area = 0;
    /// For each entry of the table, a bit for each area that its launch has pieces in.
    std::vector<std::uint8_t> m_areasUsed;
    std::size_t m_launches = 0;

    /// The members from here on are about the running launch.
    std::mutex m_mutex;
    bool m_keeping = false;
    std::uint8_t m_used = 0;
    KeptLaunch m_launch;
    std::unordered_map<Address, const TrackedAllocation*> m_seen;
    std::vector<KeptAllocation> m_allocations;
    std::vector<KernelMalloc> m_mallocs;
};

} // namespace strideview::runtime
