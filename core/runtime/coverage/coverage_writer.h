#pragma once

#include "core/runtime/coverage/use_counts.h"
#include "core/runtime/recorder/session.h"

#include <unordered_map>

namespace strideview::runtime {

class OpenAllocations;

/// The counts of all blocks of one launch, whichever executor has run them.
class LaunchCoverage {
public:
    /// The allocation is listed even if no thread reaches it.
    void include(TrackedAllocation& allocation);
    /// Takes over the counts of an executor that has run its last block.
    void take(OpenAllocations& allocations);
    void take(LaunchCoverage& other);

private:
    friend class CoverageWriter;

    void add(TrackedAllocation& allocation, UseCounts& counts);

    std::unordered_map<TrackedAllocation*, UseCounts> m_counts;
    /// There has been no memory for some of the counts.
    bool m_lost = false;
};

/// Puts the coverage of launches into the trace. To keep a long run quick and its trace small, it
/// stops keeping the maps after a while, and much later also the counts of elements.
class CoverageWriter {
public:
    explicit CoverageWriter(Session& session) : m_session(session) {}

    /// The memory that the counts of the next launch may take. It is 0 if they would not be kept.
    [[nodiscard]] std::size_t allowedBytes() const;
    /// Returns nothing if the counts are incomplete.
    std::optional<std::vector<Coverage>> write(const LaunchCoverage& launch);

private:
    template <class Entry>
    std::vector<ChunkId> storeMap(const UseCounts& counts, const Entry* entries);

    Session& m_session;
    std::size_t m_examinedBytes = 0;
    std::optional<ChunkId> m_zeros;
};

/// The checks take up to six times the size of an allocation. This is what they leave of the memory
/// limit, and all that is optional must fit into it, so that it is never what ends a run.
std::size_t spareBytes(const Session& session);

} // namespace strideview::runtime
