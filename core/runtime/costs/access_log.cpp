#include "core/runtime/costs/access_log.h"

#include "core/runtime/check/race_detector.h"
#include "core/runtime/costs/cost_tally.h"

#include <algorithm>
#include <bit>

namespace strideview::runtime {
namespace {

/// A lane's log is cut at this length, which keeps a warp's under 256 MiB.
constexpr std::size_t mostEntriesOfLane = std::size_t{1} << 19;
/// The logs of all threads have room for at most this many, which only a warp that waits for
/// others again and again can reach.
constexpr std::size_t mostEntries = 2 * warpLanes * mostEntriesOfLane;
constexpr std::uint32_t noLink = ~0U;

} // namespace

void AccessLog::makeRoom(std::uint32_t thread) {
    Buffer& log = m_logs[thread];
    if (log.capacity == mostEntriesOfLane || (log.capacity != 0 && m_capacity >= mostEntries)) {
        m_tally.noteEarlyFlush();
        pairLanes(thread / warpLanes);
        return;
    }
    // The odd start keeps the lanes' logs from competing for the same lines of the cache.
    const std::size_t capacity = std::min(2 * log.capacity + 68, mostEntriesOfLane);
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): a vector would zero all of it first
    auto entries = std::make_unique_for_overwrite<LoggedAccess[]>(capacity);
    m_cursors[thread] = {std::copy_n(log.entries.get(), log.capacity, entries.get()),
                         entries.get() + capacity};
    m_capacity += capacity - log.capacity;
    log = {std::move(entries), capacity};
}

void AccessLog::flush(std::uint32_t warp, std::uint32_t nextWarp) {
    pairLanes(warp);
    // The next warp takes over the memory, which is still in the cache.
    for (std::uint32_t lane = 0; lane < warpLanes; ++lane) {
        const std::uint32_t from = warp * warpLanes + lane;
        const std::uint32_t to = nextWarp * warpLanes + lane;
        if (m_logs[to].capacity == 0) {
            std::swap(m_logs[to], m_logs[from]);
            std::swap(m_cursors[to], m_cursors[from]);
        }
    }
}

void AccessLog::pairLanes(std::uint32_t warp) {
    WarpLogs logs;
    for (std::uint32_t lane = 0; lane < warpLanes; ++lane) {
        const std::uint32_t thread = warp * warpLanes + lane;
        logs[lane] = {m_logs[thread].entries.get(), m_cursors[thread].next};
        m_cursors[thread].next = m_logs[thread].entries.get();
    }
    const std::size_t paired = pairInStep(warp, logs);
    for (std::span<const LoggedAccess>& log : logs) {
        log = log.subspan(std::min(paired, log.size()));
    }
    if (!std::ranges::all_of(logs, &std::span<const LoggedAccess>::empty)) {
        pairByKey(warp, logs);
    }
}

std::size_t AccessLog::pairInStep(std::uint32_t warp, const WarpLogs& logs) {
    LaneAddresses lanes;
    std::size_t shortest = mostEntriesOfLane;
    for (std::uint32_t lane = 0; lane < warpLanes; ++lane) {
        if (!logs[lane].empty()) {
            lanes.active |= 1U << lane;
            shortest = std::min(shortest, logs[lane].size());
        }
    }
    if (lanes.active == 0) {
        return 0;
    }
    // An idle lane repeats the first active one, so that the loop below needs no branch.
    std::array<const LoggedAccess*, warpLanes> entries{};
    for (std::uint32_t lane = 0; lane < warpLanes; ++lane) {
        entries[lane] = logs[logs[lane].empty() ? std::countr_zero(lanes.active) : lane].data();
    }
    for (std::size_t index = 0; index < shortest; ++index) {
        const std::uint64_t key = entries[0][index].key;
        std::uint64_t difference = 0;
        for (std::uint32_t lane = 0; lane < warpLanes; ++lane) {
            difference |= entries[lane][index].key ^ key;
            lanes.addresses[lane] = entries[lane][index].address;
        }
        if (difference != 0) {
            return index;
        }
        m_tally.add(key, warp, lanes);
    }
    return shortest;
}

void AccessLog::pairByKey(std::uint32_t warp, const WarpLogs& logs) {
    std::size_t total = 0;
    for (const std::span<const LoggedAccess>& log : logs) {
        total += log.size();
    }
    const int slotBits = static_cast<int>(std::bit_width(total + total / 4));
    const std::size_t slots = std::size_t{1} << slotBits;
    m_table.resize(std::max(m_table.size(), slots), noLink);
    m_links.clear();
    m_usedSlots.clear();
    const auto entryOf = [&](const Link& link) { return logs[link.lane][link.index]; };
    for (std::uint32_t lane = 0; lane < warpLanes; ++lane) {
        for (std::uint32_t index = 0; index < logs[lane].size(); ++index) {
            // A lane logs a key twice only in a loop made of gotos. It then starts another request.
            const std::uint64_t key = logs[lane][index].key;
            std::size_t slot = key * 0x9e37'79b9'7f4a'7c15 >> (64 - slotBits);
            while (m_table[slot] != noLink && (entryOf(m_links[m_table[slot]]).key != key ||
                                               m_links[m_table[slot]].lane == lane)) {
                slot = (slot + 1) & (slots - 1);
            }
            if (m_table[slot] == noLink) {
                m_usedSlots.push_back(static_cast<std::uint32_t>(slot));
            }
            m_links.push_back({lane, index, m_table[slot]});
            m_table[slot] = static_cast<std::uint32_t>(m_links.size() - 1);
        }
    }
    for (const std::uint32_t slot : m_usedSlots) {
        const LoggedAccess last = entryOf(m_links[m_table[slot]]);
        LaneAddresses lanes;
        lanes.addresses.fill(last.address);
        for (std::uint32_t at = m_table[slot]; at != noLink; at = m_links[at].next) {
            lanes.active |= 1U << m_links[at].lane;
            lanes.addresses[m_links[at].lane] = entryOf(m_links[at]).address;
        }
        m_table[slot] = noLink;
        m_tally.add(last.key, warp, lanes);
    }
}

} // namespace strideview::runtime
