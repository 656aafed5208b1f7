#include "core/runtime/check/race_detector.h"

#include <algorithm>
#include <bit>

namespace strideview::runtime {

void RaceDetector::advance() {
    if (m_tick < never - 1) {
        ++m_tick;
        setThread(thread());
    } else {
        m_launchStart = m_blockStart = m_barrierStart = firstStampOf(never);
    }
}

void RaceDetector::beginLaunch() {
    advance();
    m_launchStart = std::max(m_launchStart, firstStampOf(m_tick));
    m_launchFenced = m_launchPolled = m_launchHasBlockAtomics = false;
    m_blocks.clear();
}

void RaceDetector::beginBlock() {
    barrier();
    m_blockStart = m_barrierStart;
    m_blockFenceTick = m_deviceFenceTick = 0;
    m_blockAcquired = false;
    m_blocks.push_back({m_tick});
}

void RaceDetector::barrier() {
    advance();
    m_barrierStart = std::max(m_barrierStart, firstStampOf(m_tick));
}

void RaceDetector::warpSync(std::uint32_t warp, std::uint32_t lanes, bool wholeWarp) {
    advance();
    if (wholeWarp) {
        m_warpTicks.at(warp) = m_tick;
        return;
    }
    // Each lane learns what any of the others had already waited for.
    std::array<std::uint32_t, warpLanes> merged{};
    for (std::uint32_t rest = lanes; rest != 0; rest &= rest - 1) {
        const auto lane = static_cast<std::uint32_t>(std::countr_zero(rest));
        std::ranges::transform(merged, m_laneTicks.at(warp * warpLanes + lane), merged.begin(),
                               [](std::uint32_t a, std::uint32_t b) { return std::max(a, b); });
        merged.at(lane) = m_tick;
    }
    for (std::uint32_t rest = lanes; rest != 0; rest &= rest - 1) {
        m_laneTicks.at(warp * warpLanes + static_cast<std::uint32_t>(std::countr_zero(rest))) =
            merged;
    }
}

void RaceDetector::fence(ThreadScope scope) {
    advance();
    m_launchFenced = true;
    m_blockFenceTick = m_tick;
    m_deviceFenceTick = scope == ThreadScope::Device ? m_tick : m_deviceFenceTick;
}

void RaceDetector::release(ThreadScope scope) {
    advance();
    m_blocks.back().toBlock = {m_blockFenceTick, m_tick};
    if (scope == ThreadScope::Device && m_deviceFenceTick != 0) {
        m_blocks.back().toDevice = {m_deviceFenceTick, m_tick};
    }
}

std::size_t RaceDetector::blockOf(Stamp stamp) const {
    const auto after = std::ranges::upper_bound(m_blocks, stamp.tick(), {}, &BlockTicks::start);
    return static_cast<std::size_t>(after - m_blocks.begin()) - 1;
}

bool RaceDetector::inOwnWarp(Stamp earlier) const {
    return !fromEarlierBlock(earlier) && earlier.thread() / warpLanes == thread() / warpLanes;
}

bool RaceDetector::ordered(Stamp earlier, bool needsFence) const {
    const std::uint32_t tick = earlier.tick();
    const auto covers = [&](Release released) {
        return tick < (needsFence ? released.fence : released.signal);
    };
    if (fromEarlierBlock(earlier)) {
        return m_launchFenced && m_blockAcquired && covers(m_blocks[blockOf(earlier)].toDevice);
    }
    if (covers(m_blocks.back().toBlock) && tick < m_signalTicks.at(thread())) {
        return true;
    }
    return inOwnWarp(earlier) &&
           tick < std::max(m_warpTicks.at(thread() / warpLanes),
                           m_laneTicks.at(thread()).at(earlier.thread() % warpLanes));
}

std::optional<RaceKind> RaceDetector::classifySignals(Stamp earlier, Stamp now,
                                                      bool bothWrite) const {
    const bool earlierAtomic = earlier.mode() == AccessMode::Atomic;
    const bool nowAtomic = now.mode() == AccessMode::Atomic;
    if (earlierAtomic && nowAtomic) {
        return fromEarlierBlock(earlier) ? std::optional(RaceKind::BlockAtomic) : std::nullopt;
    }
    if (!bothWrite || inOwnWarp(earlier)) {
        return std::nullopt;
    }
    if (earlierAtomic || nowAtomic) {
        // With fences or polling, the volatile store may be setting a flag or opening a lock.
        return m_launchFenced || m_launchPolled ? std::nullopt : std::optional(RaceKind::Harmful);
    }
    return RaceKind::VolatileWrites;
}

namespace {

bool isSignal(Stamp stamp) {
    return stamp.mode() == AccessMode::Atomic || stamp.mode() == AccessMode::Volatile;
}

} // namespace

std::optional<RaceKind> RaceDetector::classify(Stamp earlier, bool earlierWrites, Stamp now,
                                               bool nowWrites) const {
    const auto either = [&](AccessMode mode) {
        return earlier.mode() == mode || now.mode() == mode;
    };
    const bool atomic = either(AccessMode::Atomic);
    const bool bothSignal = isSignal(earlier) && isSignal(now);
    const bool bothWrite = earlierWrites && nowWrites;
    const bool needsFence =
        earlierWrites && !atomic && (!either(AccessMode::Volatile) || (bothSignal && bothWrite));
    if ((earlier.mask() & now.mask()) == 0 || ordered(earlier, needsFence)) {
        return std::nullopt;
    }
    if (bothSignal && (atomic || m_launchFenced)) {
        return classifySignals(earlier, now, bothWrite);
    }
    if (atomic && !bothWrite) {
        return RaceKind::Peek;
    }
    if (atomic && m_blockFenceTick != 0) {
        return std::nullopt; // a lock that is opened by a plain store
    }
    if (either(AccessMode::Volatile) && inOwnWarp(earlier)) {
        return RaceKind::Lockstep;
    }
    if (!atomic && (nowWrites ? now : earlier).mode() == AccessMode::Unchanged) {
        return RaceKind::EqualValues;
    }
    if (!m_launchFenced) {
        return RaceKind::Harmful;
    }
    if (needsFence && ordered(earlier, false)) {
        return RaceKind::UnfencedWrite;
    }
    const BlockTicks& theirs = m_blocks[blockOf(earlier)];
    return fromEarlierBlock(earlier) && earlier.tick() < theirs.toBlock.fence &&
                   earlier.tick() >= theirs.toDevice.fence
               ? RaceKind::BlockFence
               : RaceKind::Harmful;
}

} // namespace strideview::runtime
