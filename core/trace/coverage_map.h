#pragma once

#include "core/trace/trace.h"

namespace strideview {

/// What one launch has done to one cell.
struct CellUse {
    /// The counts stop at this number.
    static constexpr std::uint32_t mostCounted = 0xffff;

    std::uint32_t reads = 0;
    std::uint32_t writes = 0;
    /// The last thread that wrote it, numbered as Access::thread is.
    std::optional<std::uint64_t> writer{};

    bool operator==(const CellUse&) const = default;
};

/// Reads the maps of a Coverage out of its trace, a chunk at a time. It is quickest for offsets in
/// rising order, and one thread may use it at a time.
class CoverageMap {
public:
    /// The trace must outlive it.
    CoverageMap(const Trace& trace, Coverage coverage)
        : m_trace(&trace), m_coverage(std::move(coverage)) {}

    [[nodiscard]] const Coverage& coverage() const { return m_coverage; }
    /// Without maps, only the counts of elements are known, and at() finds every cell unused.
    [[nodiscard]] bool hasMaps() const { return m_coverage.granuleBytes != 0; }

    /// The use of the bytes of a cell or an element. Where they differ, the counts are the highest
    /// ones, and the writer is the last.
    [[nodiscard]] CellUse at(std::size_t offset, std::size_t bytes = 1);

private:
    template <class Entry>
    struct LoadedChunk {
        std::size_t index = tooLarge;
        std::vector<Entry> entries;
    };

    template <class Entry>
    Entry entryOf(const std::vector<ChunkId>& map, std::size_t granule, LoadedChunk<Entry>& loaded);

    const Trace* m_trace;
    Coverage m_coverage;
    LoadedChunk<std::uint16_t> m_reads;
    LoadedChunk<std::uint16_t> m_writes;
    LoadedChunk<std::uint32_t> m_writers;
};

/// Returns null if the launch has no coverage, or has neither been given nor reached the
/// allocation.
const Coverage* coverageOf(const Launch& launch, BlockId block);

} // namespace strideview
