#pragma once

#include "core/runtime/check/place.h"

#include <algorithm>
#include <memory>
#include <vector>

// What the host's hooks note about an allocation until the recorder takes it.

namespace strideview::runtime {

/// The offsets among which one line has stored.
struct StoredRange {
    std::size_t begin = 0;
    std::size_t end = 0;
    /// It is empty for stores whose line is not known.
    Place place{};
    /// It is higher for a line that has come to the allocation later.
    std::uint64_t turn = 0;

    [[gnu::always_inline]] void widen(std::size_t offset, std::size_t bytes) {
        begin = std::min(begin, offset);
        end = std::max(end, offset + bytes);
    }
};

/// The host's stores into one allocation since its contents were last recorded.
class StoredRanges {
public:
    /// Notes a store. Later ones of that line may widen the range that is returned, for as long as
    /// version() stays the same.
    StoredRange& add(Place place, std::size_t offset, std::size_t bytes);
    /// Empties the list, and returns it in the order of the lines' turns.
    std::vector<StoredRange> take();
    /// No two lists share a version, unless they are empty.
    [[nodiscard]] std::uint64_t version() const { return m_version; }

private:
    static constexpr std::uint64_t emptyVersion = ~std::uint64_t{0};

    std::uint64_t m_version = emptyVersion;
    std::vector<StoredRange> m_ranges;
};

/// A line has indexed an allocation with these strides, which are a word that Strides reads.
struct IndexUse {
    std::uint64_t strides = 0;
    std::uint32_t line = 0;
};

/// What an allocation held once the expression that made it had given it its first values.
struct FirstContents {
    /// Its first bytes, as far as one chunk of the trace.
    std::vector<std::byte> head{};
    /// The rest of the allocation is the same again and again. Otherwise it was not kept.
    bool repeats = false;
};

struct HostUse {
    /// The strides of the latest index that had any. A site with the same ones has nothing to note.
    std::uint64_t strides = 0;
    StoredRanges stores{};
    /// The first few different ones since a copy last replaced the contents.
    std::vector<IndexUse> indices{};
    /// Nothing but the expression that made the allocation has stored into it so far.
    bool initialising = false;
    std::unique_ptr<FirstContents> first{};
};

} // namespace strideview::runtime
