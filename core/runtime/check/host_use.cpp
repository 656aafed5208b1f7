#include "core/runtime/check/host_use.h"

#include <algorithm>
#include <utility>

namespace strideview::runtime {
namespace {

/// The stores of any further lines count as those of an unknown one.
constexpr std::size_t mostStoringLines = 256;

std::uint64_t lastStoreTurn = 0;

} // namespace

StoredRange& StoredRanges::add(Place place, std::size_t offset, std::size_t bytes) {
    ++lastStoreTurn;
    auto range = std::ranges::find(m_ranges, place, &StoredRange::place);
    if (range == m_ranges.end() && m_ranges.size() > mostStoringLines) {
        range = std::prev(range);
    } else if (range == m_ranges.end()) {
        // Only a list that moves in memory leaves the sites with stale pointers.
        m_version = m_ranges.size() == m_ranges.capacity() ? lastStoreTurn : m_version;
        range = m_ranges.insert(
            range, {offset, offset, m_ranges.size() < mostStoringLines ? place : Place()});
    }
    range->widen(offset, bytes);
    range->turn = lastStoreTurn;
    return *range;
}

std::vector<StoredRange> StoredRanges::take() {
    m_version = emptyVersion;
    std::ranges::sort(m_ranges, {}, &StoredRange::turn);
    return std::exchange(m_ranges, std::vector<StoredRange>());
}

} // namespace strideview::runtime
