#include "core/runtime/executor/parallel_blocks.h"

#include "core/runtime/recorder/session.h"

#include <csignal>
#include <thread>
#include <utility>

namespace strideview::runtime {
namespace {

/// Threads that start while this exists get only the signals that their own crashes raise.
class OnlyCrashSignals {
public:
    OnlyCrashSignals() {
        sigset_t blocked;
        sigfillset(&blocked);
        for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP}) {
            sigdelset(&blocked, signal);
        }
        pthread_sigmask(SIG_SETMASK, &blocked, &m_before);
    }
    OnlyCrashSignals(const OnlyCrashSignals&) = delete;
    OnlyCrashSignals& operator=(const OnlyCrashSignals&) = delete;
    ~OnlyCrashSignals() { pthread_sigmask(SIG_SETMASK, &m_before, nullptr); }

private:
    sigset_t m_before{};
};

} // namespace

void listUses(const OpenAllocations& allocations, std::vector<AllocationUse>& uses) {
    for (const OpenAllocation& open : allocations.all()) {
        if (open.allocation != nullptr && open.global()) {
            uses.push_back({open.allocation, open.written});
        }
    }
}

ParallelBlocks::ParallelBlocks(Executor& inOrder, SiteHistory& history, std::uint64_t firstBlock,
                               std::uint64_t budget, std::size_t coverageBytes)
    : m_inOrder(inOrder),
      m_history(history),
      m_budget(budget),
      m_coverageBytes(coverageBytes),
      m_endBlock(inOrder.plan().shape.gridBlocks()),
      m_memory(inOrder.checker().allocations(), inOrder.races.launchTick(),
               spareBytes(inOrder.session()) / 2, inOrder.plan().stampsAllMemory),
      m_nextBlock(firstBlock) {}

std::optional<ParallelBlocks::Result> ParallelBlocks::run(std::span<FiberStacks> stacks) {
    constexpr std::uint64_t chunksPerWorker = 64;
    m_chunkBlocks = divideRoundingUp(m_endBlock - m_nextBlock, stacks.size() * chunksPerWorker);
    for (FiberStacks& region : stacks) {
        if (region.topOf(0) == 0) {
            return std::nullopt;
        }
        m_executors.push_back(std::make_unique<Executor>(m_inOrder.session(), m_history, region));
    }
    // The threads last for one launch, so a program that forks has none to lose.
    std::vector<std::jthread> workers;
    try {
        const OnlyCrashSignals signals;
        for (const std::unique_ptr<Executor>& executor : m_executors) {
            workers.emplace_back([this, &executor] { work(*executor); });
        }
    } catch (const std::system_error&) {
        if (workers.empty()) {
            return std::nullopt;
        }
    }

    std::unique_lock lock(m_mutex);
    while (!m_workerEnded.wait_for(lock, std::chrono::milliseconds(5),
                                   [&] { return m_endedWorkers == workers.size(); })) {
        if (m_inOrder.session().stopRequests > 0) {
            m_result.interrupted = true;
            stopWorkers();
        }
    }
    if (m_givenUp) {
        m_memory.rollBack();
        return std::nullopt;
    }
    m_memory.commit(m_inOrder.races.stamp(0, 0xf, AccessMode::Plain));
    for (const std::unique_ptr<Executor>& executor : m_executors) {
        m_inOrder.costs().merge(executor->costs());
    }
    m_result.blocksDone = m_blocksDone;
    m_result.boundsOnly = m_result.accesses - m_lastBlockAccesses >= m_budget;
    return std::move(m_result);
}

void ParallelBlocks::stopWorkers() {
    m_stopped = true;
    for (const std::unique_ptr<Executor>& executor : m_executors) {
        executor->requestStop();
    }
}

void ParallelBlocks::work(Executor& executor) {
    // The handler of a stack overflow needs another stack to run on.
    std::array<std::byte, std::size_t{64} << 10> handlerStack;
    stack_t alternate{handlerStack.data(), 0, handlerStack.size()};
    sigaltstack(&alternate, nullptr);

    executor.beginSpeculatively(m_inOrder.plan(), m_memory);
    executor.countCostsBefore(m_inOrder.costedBlocks());
    executor.checker().allocations().countUsesWithin(m_coverageBytes);
    const bool completed = runChunks(executor);

    alternate.ss_flags = SS_DISABLE;
    sigaltstack(&alternate, nullptr);
    const std::scoped_lock lock(m_mutex);
    if (!completed && executor.stoppedAt() == nullptr) {
        m_givenUp = true;
        stopWorkers();
    } else if (!completed && executor.block() < m_stoppedBlock) {
        m_stoppedBlock = executor.block();
        m_result.stoppedAt = executor.stoppedAt();
    }
    m_result.accesses += executor.accesses;
    m_result.rowLengths.merge(executor.checker().rowLengths());
    listUses(executor.checker().allocations(), m_result.uses);
    if (!m_givenUp) {
        m_result.coverage.take(executor.checker().allocations());
    }
    executor.endLaunch();
    ++m_endedWorkers;
    m_workerEnded.notify_one();
}

bool ParallelBlocks::coverageFits(Executor& executor, std::size_t& reported) {
    std::size_t used = 0;
    for (const OpenAllocation& open : executor.checker().allocations().all()) {
        used += open.uses ? open.uses->usedBytes() : 0;
    }
    return (m_usedCoverageBytes += used - std::exchange(reported, used)) <= m_coverageBytes;
}

bool ParallelBlocks::runChunks(Executor& executor) {
    std::size_t coverageBytes = 0;
    while (!m_stopped) {
        // The chunks that are done by now all come before the next one. So this count is never
        // above what a run in order would have made, and no check is left out that it would have
        // had.
        const std::uint64_t madeBefore = m_accesses;
        const std::uint64_t first = m_nextBlock.fetch_add(m_chunkBlocks);
        const std::uint64_t end = std::min(first + m_chunkBlocks, m_endBlock);
        if (first >= end) {
            break;
        }
        const std::uint64_t atChunk = executor.accesses;
        std::uint64_t block = first;
        for (; block < end; ++block) {
            const std::uint64_t atBlock = executor.accesses;
            if (madeBefore + (atBlock - atChunk) >= m_budget) {
                executor.checkOnlyBounds();
            }
            if (!executor.runBlock(block)) {
                break;
            }
            if (block + 1 == m_endBlock) {
                m_lastBlockAccesses = executor.accesses - atBlock;
            }
        }
        m_accesses += executor.accesses - atChunk;
        m_blocksDone += block - first;
        if (block < end || !coverageFits(executor, coverageBytes)) {
            return false;
        }
    }
    return true;
}

} // namespace strideview::runtime
