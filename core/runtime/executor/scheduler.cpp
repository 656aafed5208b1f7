#include "core/runtime/executor/scheduler.h"

#include <algorithm>
#include <utility>

namespace strideview::runtime {
namespace {

template <class Visit>
void forEachLane(std::uint32_t lanes, const Visit& visit) {
    for (; lanes != 0; lanes &= lanes - 1) {
        visit(static_cast<std::uint32_t>(std::countr_zero(lanes)));
    }
}

} // namespace

bool Scheduler::runBlock(std::uint32_t threads, KernelEntry entry, void* arguments) {
    m_entry = entry;
    m_arguments = arguments;
    m_threadCount = threads;
    for (std::uint32_t first = 0; first < threads; first += warpLanes) {
        const std::uint32_t lanes = ~0U >> (warpLanes - std::min(warpLanes, threads - first));
        m_warps[first / warpLanes] = {.alive = lanes, .ready = lanes, .wasAlive = lanes};
    }
    std::fill_n(m_skips.begin(), threads, 0);
    m_firstLane = m_rounds = m_predicates = 0;
    m_unsettled = m_barriersDiffer = false;
    m_barrierSite = m_lastBarrier = nullptr;
    m_ready = std::exchange(warp().ready, 0);
    pickNext();
    Thread first;
    giveFiber(first);
    return runFrom(first.fiber);
}

bool Scheduler::runFrom(Fiber fiber) {
    switchFiber(m_home, fiber, this);
    if (m_abandoned) {
        m_barrierIsWide = false;
        m_threads = {};
        m_fiberCount = m_idleCount = 0;
    }
    return !std::exchange(m_abandoned, false);
}

[[gnu::noinline]] bool Scheduler::pickNext() {
    if (m_ready == 0 && !findReadyLanes()) {
        return false;
    }
    takeFirstReady();
    if (m_announces) {
        m_listener.threadResumes();
    }
    return true;
}

void Scheduler::runThreads(void* scheduler) {
    Scheduler& self = *static_cast<Scheduler*>(scheduler);
    while (true) {
        self.m_running->fiber.stack = nullptr;
        self.m_entry(self.m_arguments);
        if (self.m_running->resumePoint == 0) {
            self.endThread();
        }
        // A thread that has no stack of its own takes over this fiber, which needs no switch.
        const bool more = self.pickNext();
        if (!more || self.m_running->fiber.stack != nullptr) {
            switchFiber(self.m_idle[self.m_idleCount++], more ? self.m_running->fiber : self.m_home,
                        scheduler);
        }
    }
}

[[gnu::noinline]] void Scheduler::giveFiber(Thread& thread) {
    if (m_idleCount > 0) {
        thread.fiber = m_idle[--m_idleCount];
        return;
    }
    const Address top = m_stacks.topOf(m_fiberCount++);
    if (top == 0) {
        m_listener.stacksExhausted();
    }
    thread.fiber = Fiber::startingAt(runThreads, top);
}

bool Scheduler::findReadyLanes() {
    while (m_ready == 0) {
        if ((warp().converging | warp().spinning | warp().syncing) != 0 && releaseWaitingLanes()) {
            m_ready = std::exchange(warp().ready, 0);
            continue;
        }
        if (m_context.logCursors != nullptr &&
            (warp().ready | warp().converging | warp().spinning | warp().syncing) == 0) {
            const std::uint32_t next = m_firstLane + warpLanes;
            m_listener.warpSettled(m_firstLane / warpLanes,
                                   next < m_threadCount ? next / warpLanes : 0);
        }
        m_rounds = 0;
        m_firstLane += warpLanes;
        if (m_firstLane >= m_threadCount) {
            m_firstLane = 0;
            if (!std::exchange(m_unsettled, false)) {
                if (m_barrierSite == nullptr) {
                    return false;
                }
                passBarrier();
            }
        }
        m_ready = std::exchange(warp().ready, 0);
    }
    return true;
}

bool Scheduler::releaseWaitingLanes() {
    // A loop that waits for another lane must not keep that lane, or other warps, from running.
    constexpr std::uint32_t mostRounds = 1024;
    const Warp before = warp();
    const bool synced = completeWarpSyncs();
    if (m_rounds++ >= mostRounds || (!synced && before.converging == 0 && before.spinning != 0)) {
        for (std::uint32_t rest = before.converging | before.spinning; rest != 0;) {
            const std::uint32_t together = furthestBehind(rest);
            release(together);
            rest &= ~together;
        }
        m_unsettled = true;
        return false;
    }
    if (!synced) {
        // Lanes that wait for others which will never come go on without them.
        release(furthestBehind(before.converging != 0 ? before.converging : before.syncing));
    }
    return true;
}

bool Scheduler::completeWarpSyncs() {
    const std::uint32_t syncing = warp().syncing;
    for (std::uint32_t rest = syncing; rest != 0; rest &= (rest - 1) & warp().syncing) {
        const auto lane = static_cast<std::uint32_t>(std::countr_zero(rest));
        const std::uint32_t mask = m_lanes[m_firstLane + lane].mask;
        const std::uint32_t expected = (mask & warp().alive) | 1U << lane;
        if ((mask >> lane & 1) == 0) [[unlikely]] {
            m_listener.laneOutsideMask(m_firstLane + lane, *m_threads[m_firstLane + lane].site,
                                       mask);
        }
        if ((expected & ~syncing) == 0) {
            release(expected);
        }
    }
    return warp().syncing != syncing;
}

void Scheduler::release(std::uint32_t lanes) {
    const std::uint32_t undefined = ~lanes | warp().offeringUndefined;
    warp().offeringUndefined &= ~lanes;
    forEachLane(lanes, [&](std::uint32_t number) {
        Lane& lane = m_lanes[m_firstLane + number];
        lane.mask = lanes;
        lane.undefined = undefined;
        lane.shuffleValue = lane.pendingValue;
    });
    if (m_announces) {
        m_listener.lanesMet(m_firstLane, lanes);
    }
    Warp& released = warp();
    if ((lanes & released.syncing) != 0) {
        m_context.races.warpSync(m_firstLane / warpLanes, lanes, lanes == released.alive);
    }
    released.ready |= lanes;
    released.converging &= ~lanes;
    released.spinning &= ~lanes;
    released.syncing &= ~lanes;
}

std::uint32_t Scheduler::furthestBehind(std::uint32_t lanes) const {
    std::uint32_t earliest = ~0U;
    std::uint32_t there = 0;
    forEachLane(lanes, [&](std::uint32_t lane) {
        const std::uint32_t site = m_threads[m_firstLane + lane].site->number;
        if (site < earliest) {
            earliest = site;
            there = 0;
        }
        there |= site == earliest ? 1U << lane : 0;
    });
    return there;
}

void Scheduler::passBarrier() {
    if (std::exchange(m_barriersDiffer, false)) {
        reportDifferentBarriers();
    }
    std::uint32_t ended = 0;
    for (std::uint32_t index = 0; index * warpLanes < m_threadCount; ++index) {
        m_warps[index].ready = m_warps[index].alive;
        ended |= m_warps[index].wasAlive ^ m_warps[index].alive;
    }
    if (ended != 0) {
        checkEndedThreads();
    }
    m_lastBarrier = std::exchange(m_barrierSite, nullptr);
    m_lastPredicates = std::exchange(m_predicates, 0);
    m_context.races.barrier();
    m_listener.barrierPassed();
    if (std::exchange(m_barrierIsWide, false)) [[unlikely]] {
        switchFiber(m_parked, m_home, nullptr);
    }
}

void Scheduler::reportDifferentBarriers() {
    std::uint32_t first = m_threadCount;
    for (std::uint32_t thread = 0; thread < m_threadCount; ++thread) {
        if ((m_warps[thread / warpLanes].alive >> thread % warpLanes & 1) == 0) {
            continue;
        }
        first = std::min(first, thread);
        if (m_threads[thread].site != m_threads[first].site) {
            m_listener.barriersDiffer(first, *m_threads[first].site, thread,
                                      *m_threads[thread].site);
            return;
        }
    }
}

void Scheduler::checkEndedThreads() {
    // Of the threads that wait, and of those that have ended, the one with the most skips.
    std::optional<std::uint32_t> waiting;
    std::optional<std::uint32_t> ended;
    for (std::uint32_t first = 0; first < m_threadCount; first += warpLanes) {
        Warp& lanes = m_warps[first / warpLanes];
        forEachLane(std::exchange(lanes.wasAlive, lanes.alive), [&](std::uint32_t lane) {
            std::optional<std::uint32_t>& most = (lanes.alive >> lane & 1) != 0 ? waiting : ended;
            most = most && m_skips[*most] >= m_skips[first + lane] ? most : first + lane;
        });
    }
    if (waiting && ended && m_skips[*ended] > m_skips[*waiting]) {
        m_listener.barrierSkipped(*waiting, *m_threads[*waiting].site, *ended);
    }
}

void Scheduler::beforeVolatile(const Site& site, Address address) {
    const bool sameSite = std::exchange(m_running->site, &site) == &site;
    const bool sameAddress = std::exchange(m_lanes[running()].address, address) == address;
    (sameSite && sameAddress ? warp().spinning : warp().converging) |= runningLane();
    suspend();
}

void Scheduler::beforeAtomic(const Site& site, Address address) {
    // A thread gives way after four tries at one address, or 64 at different ones.
    constexpr std::uint32_t mostRepeats = 64;
    const bool sameSite = std::exchange(m_running->site, &site) == &site;
    const bool sameAddress = std::exchange(m_lanes[running()].address, address) == address;
    m_running->repeats += sameSite && sameAddress ? mostRepeats / 4 : 1;
    if (m_running->repeats >= mostRepeats) {
        m_running->repeats = 0;
        warp().spinning |= runningLane();
        suspend();
    }
}

void Scheduler::abandon() {
    m_abandoned = true;
    Fiber dropped;
    switchFiber(dropped, m_home, nullptr);
    __builtin_unreachable();
}

} // namespace strideview::runtime
