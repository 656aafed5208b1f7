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
    m_launchFenced = false;
    m_blocks.clear();
}

void RaceDetector::beginBlock() {
    barrier();
    m_blockStart = m_barrierStart;
    m_blockFenced = m_blockSignalled = false;
    m_blocks.push_back({m_tick, 0});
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

void RaceDetector::fence() {
    m_blockFenced = m_launchFenced = true;
}

void RaceDetector::release() {
    advance();
    m_blocks.back().released = m_tick;
}

std::size_t RaceDetector::blockOf(Stamp stamp) const {
    const auto after = std::ranges::upper_bound(m_blocks, stamp.tick(), {}, &BlockTicks::start);
    return static_cast<std::size_t>(after - m_blocks.begin()) - 1;
}

bool RaceDetector::ordered(Stamp earlier) const {
    const std::uint32_t tick = earlier.tick();
    if (earlier.bits() < m_blockStart) {
        return m_launchFenced && m_blockSignalled && tick < m_blocks[blockOf(earlier)].released;
    }
    if (tick < m_blocks.back().released && tick < m_signalTicks.at(thread())) {
        return true;
    }
    const std::uint32_t warp = thread() / warpLanes;
    return earlier.thread() / warpLanes == warp &&
           tick < std::max(m_warpTicks.at(warp),
                           m_laneTicks.at(thread()).at(earlier.thread() % warpLanes));
}

std::optional<RaceKind> RaceDetector::classify(Stamp earlier, bool earlierWrites, Stamp now,
                                               bool nowWrites) const {
    const auto either = [&](AccessMode mode) {
        return earlier.mode() == mode || now.mode() == mode;
    };
    const auto signals = [](Stamp stamp) {
        return stamp.mode() == AccessMode::Atomic || stamp.mode() == AccessMode::Volatile;
    };
    const bool bothSignal = signals(earlier) && signals(now);
    if ((earlier.mask() & now.mask()) == 0 || (bothSignal && either(AccessMode::Atomic)) ||
        ordered(earlier)) {
        return std::nullopt;
    }
    if (either(AccessMode::Atomic) && !(earlierWrites && nowWrites)) {
        return RaceKind::Peek;
    }
    // A flag that is set behind a fence, or a lock that is opened by a plain store.
    if ((bothSignal && m_launchFenced) || (either(AccessMode::Atomic) && m_blockFenced)) {
        return std::nullopt;
    }
    if (either(AccessMode::Volatile) && earlier.bits() >= m_blockStart &&
        earlier.thread() / warpLanes == thread() / warpLanes) {
        return RaceKind::Lockstep;
    }
    const bool equal = (nowWrites ? now : earlier).mode() == AccessMode::Unchanged;
    return equal && !either(AccessMode::Atomic) ? RaceKind::EqualValues : RaceKind::Harmful;
}

} // namespace strideview::runtime
