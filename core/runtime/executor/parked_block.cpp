// The parts of Scheduler and Executor that set a block aside at a grid's barrier, and take it up.

#include "core/runtime/executor/parked_block.h"

#include "core/runtime/executor/executor.h"

namespace strideview::runtime {

void Scheduler::park(ParkedBlock& block) {
    const auto saveFirst = [&block](auto& array, std::size_t count) {
        block.save(array.data(), count * sizeof array[0]);
    };
    const auto saveStack = [&](const Fiber& fiber) {
        // A function may keep values just below its stack pointer.
        constexpr std::size_t redZoneBytes = 128;
        if (fiber.stack != nullptr) {
            const Address bottom = std::bit_cast<Address>(fiber.stack) - redZoneBytes;
            block.save(std::bit_cast<void*>(bottom),
                       m_stacks.topOf((bottom - m_stacks.start()) / FiberStacks::stackBytes) -
                           bottom);
        }
    };
    block.barrier = m_lastBarrier;
    saveFirst(m_warps, m_warps.size());
    saveFirst(m_threads, m_threadCount);
    saveFirst(m_skips, m_threadCount);
    saveFirst(m_idle, m_idleCount);
    block.save(&m_idleCount, sizeof m_idleCount);
    block.save(&m_fiberCount, sizeof m_fiberCount);
    block.save(&m_parked, sizeof m_parked);
    block.save(m_context.frames, m_threadCount * m_context.frameBytes);
    saveStack(std::exchange(m_parked, {}));
    for (Thread& thread : std::span(m_threads).first(m_threadCount)) {
        saveStack(std::exchange(thread, {}).fiber);
    }
    std::for_each_n(m_idle.begin(), m_idleCount, saveStack);
    m_fiberCount = m_idleCount = 0;
}

bool Scheduler::resume(const ParkedBlock& block) {
    for (const auto& [place, bytes] : block.parts) {
        std::ranges::copy(bytes, static_cast<std::byte*>(place));
    }
    m_lastBarrier = block.barrier;
    m_firstLane = m_ready = 0;
    return runFrom(std::exchange(m_parked, {}));
}

std::optional<ParkedBlock> Executor::takeParkedBlock() {
    if (!m_scheduler.waitsForGrid()) {
        return std::nullopt;
    }
    ParkedBlock block;
    m_scheduler.park(block);
    block.save(m_callDepths.data(), m_callDepths.size() * sizeof m_callDepths[0]);
    for (OpenAllocation* open : m_checker.allocations().shared()) {
        block.save(open->storage, open->bytes);
        block.save(open->shadow, open->bytes);
    }
    std::ranges::fill(m_callDepths, 0);
    return block;
}

} // namespace strideview::runtime
