#include "core/trace/coverage_map.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace strideview {

template <class Entry>
Entry CoverageMap::entryOf(const std::vector<ChunkId>& map, std::size_t granule,
                           LoadedChunk<Entry>& loaded) {
    constexpr std::size_t perChunk = chunkBytes / sizeof(Entry);
    if (const std::size_t index = granule / perChunk; loaded.index != index) {
        loaded.index = index;
        loaded.entries.clear();
        const ChunkStore& chunks = m_trace->chunks();
        const ChunkStore::Bytes bytes =
            index < map.size() && chunks.sizeOf(map[index]) >= sizeof(Entry)
                ? chunks.load(map[index])
                : nullptr;
        if (bytes) {
            loaded.entries.resize(bytes->size() / sizeof(Entry));
            std::memcpy(loaded.entries.data(), bytes->data(),
                        loaded.entries.size() * sizeof(Entry));
        }
        if (&map == &m_coverage.writers) {
            std::partial_sum(loaded.entries.begin(), loaded.entries.end(), loaded.entries.begin());
        }
    }
    return granule % perChunk < loaded.entries.size() ? loaded.entries[granule % perChunk] : 0;
}

CellUse CoverageMap::at(std::size_t offset, std::size_t bytes) {
    CellUse use;
    if (!hasMaps() || bytes == 0) {
        return use;
    }
    const std::size_t last = (offset + bytes - 1) / m_coverage.granuleBytes;
    for (std::size_t granule = offset / m_coverage.granuleBytes; granule <= last; ++granule) {
        use.reads = std::max<std::uint32_t>(use.reads, entryOf(m_coverage.reads, granule, m_reads));
        use.writes =
            std::max<std::uint32_t>(use.writes, entryOf(m_coverage.writes, granule, m_writes));
        if (const std::uint32_t writer = entryOf(m_coverage.writers, granule, m_writers)) {
            use.writer = std::max<std::uint64_t>(use.writer.value_or(0), writer - 1);
        }
    }
    return use;
}

const Coverage* coverageOf(const Launch& launch, BlockId block) {
    if (!launch.coverage) {
        return nullptr;
    }
    const auto found = std::ranges::find(*launch.coverage, block, &Coverage::block);
    return found != launch.coverage->end() ? &*found : nullptr;
}

} // namespace strideview
