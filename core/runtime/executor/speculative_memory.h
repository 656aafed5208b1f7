#pragma once

#include "core/runtime/executor/open_allocations.h"

#include <mutex>

namespace strideview::runtime {

/// An allocation in global memory while blocks run in parallel.
struct SpeculativeAllocation {
    TrackedAllocation* allocation = nullptr;
    /// The first tick of the launch, which tells the stamps of its earlier blocks from older ones.
    std::uint32_t launchTick = 0;
    /// One 32-bit claim for each 2^granuleShift bytes. It is null if workers may only read.
    HostBytes claims{};
    int granuleShift = 0;
    /// The bytes and then the shadow bytes as they were, saved before the first store.
    HostBytes saved{};
    /// Where only reads are allowed and the host can reach the memory, the words that were read.
    HostBytes readStamps{};

    /// Claims the bytes of an access for a thread of the grid. Returns false if the result could
    /// depend on the order of threads.
    bool claim(const KernelAccess& access, std::uint64_t thread) const;

private:
    [[nodiscard]] bool clashesWithEarlierBlocks(const KernelAccess& access) const;
};

/// Global memory while several executors run the remaining blocks of a launch at once.
///
/// The result is that of running the blocks in order, without a race, as long as any bytes that one
/// thread writes are accessed by no other. An allocation that the first blocks have only read may
/// only be read, which needs no bookkeeping. In any other, a thread claims what it accesses. If a
/// claim fails, everything is put back as it was.
class SpeculativeMemory {
public:
    /// A claim has room for the numbers of this many threads.
    static constexpr std::uint64_t mostThreads = (1U << 29) - 1;

    /// `inOrder` is what the blocks before have reached. The bookkeeping may take `allowedBytes`.
    SpeculativeMemory(const OpenAllocations& inOrder, std::uint32_t launchTick,
                      std::size_t allowedBytes, bool stampsAllMemory)
        : m_inOrder(inOrder),
          m_launchTick(launchTick),
          m_allowedBytes(allowedBytes),
          m_stampsAllMemory(stampsAllMemory) {}

    /// Gives a worker a shared array of its own. Returns false if there is no memory for it.
    static bool copyShared(OpenAllocation& open);
    /// Sets up a worker's window on global memory. Returns false if it cannot be done.
    bool prepare(OpenAllocation& open, bool forStores);

    // These two are called once the workers have ended.

    void rollBack();
    /// Stamps the words that the workers have accessed in memory that the host can reach, where the
    /// stamps tell for which bytes the host has to wait. With `stampsAllMemory` it stamps device
    /// memory too.
    void commit(Stamp now);

private:
    bool add(SpeculativeAllocation& entry, const OpenAllocation& open);
    HostBytes take(std::size_t bytes);

    const OpenAllocations& m_inOrder;
    std::uint32_t m_launchTick;
    std::size_t m_allowedBytes;
    bool m_stampsAllMemory;
    std::mutex m_mutex;
    std::unordered_map<const TrackedAllocation*, SpeculativeAllocation> m_allocations;
};

} // namespace strideview::runtime
