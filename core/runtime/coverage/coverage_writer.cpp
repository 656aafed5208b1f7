#include "core/runtime/coverage/coverage_writer.h"

#include "core/runtime/executor/open_allocations.h"

#include <algorithm>
#include <numeric>

namespace strideview::runtime {
namespace {

/// Hashing and compressing this much of maps takes under a second.
constexpr std::size_t mostExaminedBytes = std::size_t{768} << 20;

/// Calls `visit` with the first granule of each page that may have been used, and the one after it.
template <class Visit>
void forEachUsedPage(const UseCounts& counts, const Visit& visit) {
    for (std::size_t page = 0; page < counts.usedPages().size(); ++page) {
        if (counts.usedPages()[page] != 0) {
            visit(page * UseCounts::pageGranules,
                  std::min((page + 1) * UseCounts::pageGranules, counts.granules()));
        }
    }
}

std::size_t elementsUsed(const TrackedAllocation& allocation, const UseCounts& counts,
                         const std::uint16_t* uses) {
    if (uses == nullptr) {
        return 0;
    }
    const std::size_t granuleBytes = counts.granuleBytes();
    const std::size_t elementBytes = allocation.elementBytes();
    std::size_t used = 0;
    if (granuleBytes % elementBytes == 0) {
        forEachUsedPage(counts, [&](std::size_t first, std::size_t end) {
            used += end - first - static_cast<std::size_t>(std::count(uses + first, uses + end, 0));
        });
        return used * (granuleBytes / elementBytes);
    }
    const std::size_t rowBytes =
        allocation.padded() ? allocation.rows.pitchBytes : allocation.bytes;
    std::size_t countedEnd = 0;
    forEachUsedPage(counts, [&](std::size_t first, std::size_t end) {
        for (std::size_t granule = first; granule < end; ++granule) {
            while (uses[granule] != 0 && countedEnd < (granule + 1) * granuleBytes) {
                const std::size_t byte = std::max(countedEnd, granule * granuleBytes);
                countedEnd = byte - byte % rowBytes % elementBytes + elementBytes;
                ++used;
            }
        }
    });
    return used;
}

} // namespace

std::size_t spareBytes(const Session& session) {
    const std::size_t needed =
        saturatingAdd(saturatingMultiply(session.allocatedBytes, 6), std::size_t{128} << 20);
    return session.setup.memoryBytes - std::min(session.setup.memoryBytes, needed);
}

void LaunchCoverage::include(TrackedAllocation& allocation) {
    m_counts.try_emplace(&allocation, allocation.bytes);
}

void LaunchCoverage::add(TrackedAllocation& allocation, UseCounts& counts) {
    m_lost =
        !m_counts.try_emplace(&allocation, allocation.bytes).first->second.merge(counts) || m_lost;
}

void LaunchCoverage::take(OpenAllocations& allocations) {
    m_lost = m_lost || !allocations.countsUses();
    for (OpenAllocation& open : allocations.all()) {
        if (open.uses && !m_lost) {
            add(*open.allocation, *open.uses);
        }
    }
}

void LaunchCoverage::take(LaunchCoverage& other) {
    m_lost = m_lost || other.m_lost;
    for (auto& [allocation, counts] : other.m_counts) {
        add(*allocation, counts);
    }
}

std::size_t CoverageWriter::allowedBytes() const {
    return m_session.steps.writtenBytes() < m_session.setup.traceBytes / 4
               ? spareBytes(m_session) / 4
               : 0;
}

template <class Entry>
std::vector<ChunkId> CoverageWriter::storeMap(const UseCounts& counts, const Entry* entries) {
    constexpr std::size_t perChunk = chunkBytes / sizeof(Entry);
    TraceWriter& trace = m_session.steps.writer();
    std::vector<ChunkId> chunks;
    std::vector<Entry> differences;
    forEachUsedPage(counts, [&](std::size_t page, std::size_t /*end*/) {
        if (entries == nullptr || page / perChunk < chunks.size()) {
            return;
        }
        while (chunks.size() < page / perChunk) {
            m_zeros = m_zeros ? *m_zeros : trace.addChunk(std::vector<std::byte>(chunkBytes));
            chunks.push_back(*m_zeros);
        }
        const std::size_t first = chunks.size() * perChunk;
        std::span part(entries + first, std::min(perChunk, counts.granules() - first));
        if constexpr (std::is_same_v<Entry, std::uint32_t>) {
            differences.resize(part.size());
            std::adjacent_difference(part.begin(), part.end(), differences.begin());
            part = differences;
        }
        m_examinedBytes += part.size_bytes();
        chunks.push_back(trace.addChunk(std::as_bytes(part)));
    });
    return chunks;
}

std::optional<std::vector<Coverage>> CoverageWriter::write(const LaunchCoverage& launch) {
    std::size_t fullBytes = 0;
    std::vector<std::pair<TrackedAllocation*, const UseCounts*>> shown;
    for (const auto& [allocation, counts] : launch.m_counts) {
        fullBytes += counts.fullBytes();
        if (allocation->record.id != noBlock) {
            shown.emplace_back(allocation, &counts);
        }
    }
    if (launch.m_lost || fullBytes > allowedBytes()) {
        return std::nullopt;
    }
    std::ranges::sort(shown, {}, [](const auto& entry) { return entry.first->record.id; });
    const bool withMaps = m_examinedBytes < mostExaminedBytes &&
                          m_session.steps.writtenBytes() < m_session.setup.traceBytes / 6;
    std::vector<Coverage> all;
    for (const auto& [allocation, counts] : shown) {
        Coverage& coverage = all.emplace_back(
            Coverage{allocation->record.id, elementsUsed(*allocation, *counts, counts->reads()),
                     elementsUsed(*allocation, *counts, counts->writes())});
        if (withMaps) {
            coverage.granuleBytes = counts->granuleBytes();
            coverage.reads = storeMap(*counts, counts->reads());
            coverage.writes = storeMap(*counts, counts->writes());
            coverage.writers = storeMap(*counts, counts->writers());
        }
    }
    return all;
}

} // namespace strideview::runtime
