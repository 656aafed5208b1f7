#pragma once

#include "core/runtime/coverage/coverage_writer.h"
#include "core/runtime/executor/executor.h"
#include "core/runtime/executor/speculative_memory.h"

#include <condition_variable>

namespace strideview::runtime {

/// What one worker has written, or only read, of an allocation in global memory.
struct AllocationUse {
    TrackedAllocation* allocation;
    DirtyRange written;
};

/// Appends the global memory that an executor has reached.
void listUses(const OpenAllocations& allocations, std::vector<AllocationUse>& uses);

/// One attempt to run the remaining blocks of a launch on several cores. It either gives exactly
/// the result of running them in order, or changes nothing.
class ParallelBlocks {
public:
    struct Result {
        /// The run was asked to stop, and only some of the blocks are done.
        bool interrupted = false;
        /// In that case, the line that the earliest unfinished block was at, if it is known.
        const Site* stoppedAt = nullptr;
        std::uint64_t blocksDone = 0;
        std::uint64_t accesses = 0;
        /// The budget was used up before the last block.
        bool boundsOnly = false;
        std::vector<AllocationUse> uses{};
        RowLengths rowLengths{};
        LaunchCoverage coverage{};
    };

    /// `inOrder` has run the blocks before `firstBlock`. Once the blocks from there on have made
    /// `budget` accesses, only bounds are checked. The workers' coverage may take `coverageBytes`.
    ParallelBlocks(Executor& inOrder, SiteHistory& history, std::uint64_t firstBlock,
                   std::uint64_t budget, std::size_t coverageBytes);

    /// Runs a worker on each of the stacks, and adds the costs that they count to those of
    /// `inOrder`. Returns nothing if the blocks have to run in order.
    std::optional<Result> run(std::span<FiberStacks> stacks);

private:
    void work(Executor& executor);
    bool runChunks(Executor& executor);
    /// `reported` is what this worker's counts took when it last asked.
    bool coverageFits(Executor& executor, std::size_t& reported);
    void stopWorkers();

    Executor& m_inOrder;
    SiteHistory& m_history;
    std::uint64_t m_budget;
    std::size_t m_coverageBytes;
    std::uint64_t m_endBlock;
    std::uint64_t m_chunkBlocks = 1;
    SpeculativeMemory m_memory;
    std::vector<std::unique_ptr<Executor>> m_executors;

    std::atomic<std::uint64_t> m_nextBlock;
    /// The accesses of the chunks of blocks that are done.
    std::atomic<std::uint64_t> m_accesses = 0;
    std::atomic<std::uint64_t> m_blocksDone = 0;
    std::atomic<std::size_t> m_usedCoverageBytes = 0;
    std::atomic<bool> m_stopped = false;
    std::uint64_t m_lastBlockAccesses = 0;

    /// The mutex guards the members after it.
    std::mutex m_mutex;
    std::condition_variable m_workerEnded;
    std::size_t m_endedWorkers = 0;
    bool m_givenUp = false;
    std::uint64_t m_stoppedBlock = ~std::uint64_t{0};
    Result m_result;
};

} // namespace strideview::runtime
