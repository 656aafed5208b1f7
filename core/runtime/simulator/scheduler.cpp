#include "core/runtime/simulator/scheduler.h"

#include "core/runtime/recorder/endings.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <sys/mman.h>
#include <utility>

namespace strideview::runtime {
namespace {

namespace context = boost::context::detail;

template <class Visit>
void forEachLane(std::uint32_t lanes, const Visit& visit) {
    for (; lanes != 0; lanes &= lanes - 1) {
        visit(static_cast<std::uint32_t>(std::countr_zero(lanes)));
    }
}

} // namespace

bool Scheduler::runBlock(std::uint32_t threads, Thunk thunk, void* arguments, Listener& listener) {
    m_thunk = thunk;
    m_arguments = arguments;
    m_listener = &listener;
    m_count = m_alive = threads;
    m_counted = 0;
    for (std::uint32_t thread = 0; thread < threads; ++thread) {
        m_threads[thread].state = State::Fresh;
    }
    while (m_alive > 0 && !m_abandoned) {
        bool settled = true;
        for (std::uint32_t warp = 0; warp * warpLanes < threads; ++warp) {
            settled = runWarp(warp) && settled;
        }
        if (settled && m_alive > 0 && !m_abandoned) {
            passBarrier();
        }
    }
    if (m_abandoned) {
        m_freeStacks.resize(m_mappedStacks);
        std::iota(m_freeStacks.begin(), m_freeStacks.end(), 0);
    }
    return !std::exchange(m_abandoned, false);
}

std::uint16_t Scheduler::takeStack() {
    if (m_freeStacks.empty()) {
        constexpr std::size_t guardBytes = std::size_t{64} << 10;
        if (mmap(std::bit_cast<void*>(firstStack + m_mappedStacks * stackBytes + guardBytes),
                 stackBytes - guardBytes, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) == MAP_FAILED) {
            endAtLimit("the system has no more memory for the threads' stacks");
        }
        return m_mappedStacks++;
    }
    const std::uint16_t stack = m_freeStacks.back();
    m_freeStacks.pop_back();
    return stack;
}

void Scheduler::start(context::transfer_t from) {
    Scheduler& self = *static_cast<Scheduler*>(from.data);
    self.m_home = from.fctx;
    const std::uint16_t stack = self.m_threads[self.m_running].stack;
    // A thread that ends hands its stack straight to the next lane, which saves two switches.
    while (true) {
        self.m_thunk(self.m_arguments);
        self.m_threads[self.m_running].state = State::Done;
        --self.m_alive;
        const std::uint32_t next = self.m_running + 1;
        if (next % warpLanes == 0 || next == self.m_count ||
            self.m_threads[next].state != State::Fresh) {
            break;
        }
        self.begin(next, stack);
        self.m_running = next;
        self.m_listener->threadRuns(next);
    }
    self.m_freeStacks.push_back(stack);
    context::jump_fcontext(self.m_home, nullptr);
}

void Scheduler::begin(std::uint32_t index, std::uint16_t stack) {
    Thread& thread = m_threads[index];
    thread.stack = stack;
    thread.site = nullptr;
    thread.repeats = 0;
}

void Scheduler::resume(std::uint32_t index) {
    Thread& thread = m_threads[index];
    if (thread.state == State::Fresh) {
        begin(index, takeStack());
        // Staggered, or all the stacks' tops would compete for the same lines of the cache.
        const Address top = firstStack + (thread.stack + std::size_t{1}) * stackBytes -
                            thread.stack % 127 * std::size_t{448};
        thread.context = context::make_fcontext(std::bit_cast<void*>(top), stackBytes / 2, start);
    }
    m_running = index;
    m_listener->threadRuns(index);
    context::fcontext_t waiting = context::jump_fcontext(thread.context, this).fctx;
    m_threads[m_running].context = waiting;
}

void Scheduler::wait(State state, const Site& site) {
    m_threads[m_running].state = state;
    m_threads[m_running].site = &site;
    m_home = context::jump_fcontext(m_home, nullptr).fctx;
}

Scheduler::Census Scheduler::runReady(std::uint32_t warp) {
    Census census;
    const std::uint32_t first = warp * warpLanes;
    for (std::uint32_t index = first; index < std::min(first + warpLanes, m_count) && !m_abandoned;
         ++index) {
        if (m_threads[index].state <= State::Ready) {
            resume(index);
        }
        const State state = m_threads[index].state;
        const std::uint32_t lane = 1U << (index - first);
        census.alive |= state != State::Done ? lane : 0;
        census.inStep |= state == State::InStep ? lane : 0;
        census.spinning |= state == State::Spinning ? lane : 0;
        census.meeting |= state == State::Meeting ? lane : 0;
    }
    return census;
}

bool Scheduler::runWarp(std::uint32_t warp) {
    // A loop that waits for another lane must not keep that lane, or other warps, from running.
    constexpr int patience = 1024;
    for (int round = 0;; ++round) {
        const Census census = runReady(warp);
        if (m_abandoned || (census.inStep | census.spinning | census.meeting) == 0) {
            return true;
        }
        const bool met = releaseMeetings(warp, census);
        if (round >= patience || (!met && census.inStep == 0 && census.spinning != 0)) {
            for (std::uint32_t rest = census.inStep | census.spinning; rest != 0;) {
                const std::uint32_t together = furthestBehind(warp, rest);
                release(warp, together, census);
                rest &= ~together;
            }
            return false;
        }
        if (!met) {
            // Lanes that wait for others which will never come go on without them.
            release(warp, furthestBehind(warp, census.inStep != 0 ? census.inStep : census.meeting),
                    census);
        }
    }
}

bool Scheduler::releaseMeetings(std::uint32_t warp, const Census& census) {
    bool any = false;
    forEachLane(census.meeting, [&](std::uint32_t lane) {
        const Thread& thread = m_threads[warp * warpLanes + lane];
        const std::uint32_t expected = (thread.lanes & census.alive) | 1U << lane;
        if (thread.state == State::Meeting && (expected & ~census.meeting) == 0) {
            release(warp, expected, census);
            any = true;
        }
    });
    return any;
}

void Scheduler::release(std::uint32_t warp, std::uint32_t lanes, const Census& census) {
    forEachLane(lanes, [&](std::uint32_t lane) {
        Thread& thread = m_threads[warp * warpLanes + lane];
        thread.state = State::Ready;
        thread.lanes = lanes;
        thread.shown = thread.offer;
    });
    if ((lanes & census.meeting) != 0) {
        m_races.warpSync(warp, lanes, lanes == census.alive);
    }
}

std::uint32_t Scheduler::furthestBehind(std::uint32_t warp, std::uint32_t lanes) const {
    const Site* earliest = nullptr;
    std::uint32_t there = 0;
    forEachLane(lanes, [&](std::uint32_t lane) {
        const Site* site = m_threads[warp * warpLanes + lane].site;
        if (there == 0 || std::less()(site, earliest)) {
            earliest = site;
            there = 0;
        }
        there |= site == earliest ? 1U << lane : 0;
    });
    return there;
}

void Scheduler::passBarrier() {
    std::uint32_t first = m_count;
    bool told = false;
    for (std::uint32_t index = 0; index < m_count; ++index) {
        Thread& thread = m_threads[index];
        if (thread.state != State::AtBarrier) {
            continue;
        }
        thread.state = State::Ready;
        first = std::min(first, index);
        if (thread.site != m_threads[first].site && !std::exchange(told, true)) {
            m_listener->barriersDiffer(first, *m_threads[first].site, index, *thread.site);
        }
    }
    m_lastCounted = std::exchange(m_counted, 0);
    m_races.barrier();
}

std::uint32_t Scheduler::barrier(const Site& site, bool counts) {
    m_counted += counts ? 1 : 0;
    wait(State::AtBarrier, site);
    return m_lastCounted;
}

std::uint32_t Scheduler::meet(const Site& site, std::uint32_t lanes, std::uint64_t offer) {
    Thread& thread = m_threads[m_running];
    thread.lanes = lanes;
    thread.offer = offer;
    wait(lanes != 0 ? State::Meeting : State::InStep, site);
    return thread.lanes;
}

void Scheduler::beforeVolatile(const Site& site, Address address) {
    Thread& thread = m_threads[m_running];
    const bool again = thread.site == &site && thread.address == address;
    thread.address = address;
    wait(again ? State::Spinning : State::InStep, site);
}

void Scheduler::beforeAtomic(const Site& site, Address address) {
    // Four tries at one address, or many at several.
    constexpr std::uint32_t patience = 64;
    Thread& thread = m_threads[m_running];
    thread.repeats += thread.site == &site && thread.address == address ? patience / 4 : 1;
    thread.site = &site;
    thread.address = address;
    if (thread.repeats >= patience) {
        thread.repeats = 0;
        wait(State::Spinning, site);
    }
}

void Scheduler::abandon() {
    m_abandoned = true;
    context::jump_fcontext(m_home, nullptr);
    __builtin_unreachable();
}

} // namespace strideview::runtime
