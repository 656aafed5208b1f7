#include "core/runtime/simulator/pending_work.h"

#include "core/runtime/check/race_detector.h"

#include <ranges>

namespace strideview::runtime {
namespace {

/// A loop may queue millions of launches. Forgetting the oldest can only miss a finding.
constexpr std::size_t mostEntries = 64;

bool stamped(const HostBytes& stamps, std::size_t offset, std::size_t bytes,
             const PendingWork::Entry& entry) {
    for (std::size_t byte = offset; stamps && byte < offset + bytes; ++byte) {
        const Stamp stamp = reinterpret_cast<const Stamp*>(stamps.get())[byte / 4];
        if (stamp.tick() >= entry.firstTick && stamp.tick() <= entry.lastTick &&
            (stamp.mask() >> byte % 4 & 1) != 0) {
            return true;
        }
    }
    return false;
}

} // namespace

void PendingWork::add(TrackedAllocation& allocation, Entry entry) {
    std::deque<Entry>& entries = m_entries[allocation.address];
    entries.push_back(std::move(entry));
    if (entries.size() > mostEntries) {
        entries.pop_front();
    }
    allocation.openToHost = false;
}

void PendingWork::settle() {
    std::erase_if(m_entries, [this](auto& waiting) {
        auto& entries = const_cast<std::deque<Entry>&>(waiting.second);
        std::erase_if(entries, [this](const Entry& entry) { return m_streams.over(entry.work); });
        if (TrackedAllocation* allocation = m_memory.liveAt(waiting.first);
            allocation != nullptr && entries.empty()) {
            allocation->openToHost = true;
        }
        return entries.empty();
    });
}

std::optional<PendingWork::Clash> PendingWork::clashWith(const TrackedAllocation& allocation,
                                                         std::size_t offset, std::size_t bytes,
                                                         bool hostWrites) const {
    const auto entries = m_entries.find(allocation.address);
    if (entries == m_entries.end()) {
        return std::nullopt;
    }
    for (const Entry& entry : entries->second | std::views::reverse) {
        if (m_streams.over(entry.work)) {
            continue; // only while a callback runs
        }
        if (entry.lastTick == 0) {
            const Region& region = entry.region;
            const bool overlaps = region.packedAt(offset) || region.packedAt(offset + bytes - 1) ||
                                  region.offset - offset < bytes;
            if (overlaps && (entry.writes || hostWrites)) {
                return Clash{&entry, entry.writes};
            }
        } else if (stamped(allocation.stamps.writes, offset, bytes, entry)) {
            return Clash{&entry, true};
        } else if (hostWrites && stamped(allocation.stamps.reads, offset, bytes, entry)) {
            return Clash{&entry, false};
        }
    }
    return std::nullopt;
}

} // namespace strideview::runtime
