#include "core/runtime/recorder/content_writer.h"

#include "core/runtime/recorder/parent_link.h"

#include <algorithm>

namespace strideview::runtime {
namespace {

/// Hashing and compressing this much takes about a second.
constexpr std::size_t fullDetailBytes = std::size_t{256} << 20;
/// The most runs of never-written bytes that are listed for one write.
constexpr std::size_t mostGaps = 4096;

} // namespace

const std::byte* ContentWriter::view(const TrackedAllocation& allocation, std::size_t offset,
                                     std::size_t bytes, DeviceBackend& backend) {
    m_examinedBytes += bytes;
    if (m_examinedBytes > fullDetailBytes) {
        restrictTo(smallAllowance);
    }
    if (allocation.storage != nullptr) {
        return allocation.storage + offset;
    }
    m_fetched.resize(bytes);
    return backend.read(allocation, offset, m_fetched) ? m_fetched.data() : nullptr;
}

std::uint64_t ContentWriter::hashOf(const TrackedAllocation& allocation, DeviceBackend& backend) {
    const std::size_t count = std::min(allocation.bytes, m_allowance);
    const std::byte* bytes = view(allocation, 0, count, backend);
    return bytes == nullptr
               ? 0
               : std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes), count});
}

void ContentWriter::record(const TrackedAllocation& allocation, Region region, bool beforeCall,
                           DeviceBackend& backend, Step& step) {
    if (region.endOffset() - region.offset <= m_allowance) {
        store(allocation, region, beforeCall, backend, step);
        return;
    }
    noteOnce("of large writes, and of later ones in a long run, only the ends were recorded; all "
             "were checked");
    step.writes.push_back({region, ByteState::NotRecorded, {}, beforeCall});
    if (const std::size_t edge = edgeBytes(); edge > 0) {
        store(allocation, {region.block, region.offset, edge}, beforeCall, backend, step);
        store(allocation, {region.block, region.endOffset() - edge, edge}, beforeCall, backend,
              step);
    }
}

void ContentWriter::recordFirst(const TrackedAllocation& allocation, const FirstContents& first,
                                Step& step) {
    const BlockId id = allocation.record.id;
    const std::size_t bytes =
        std::min(first.repeats ? allocation.bytes : first.head.size(), m_allowance);
    if (bytes < allocation.bytes) {
        step.writes.push_back({{id, bytes, allocation.bytes - bytes}, ByteState::NotRecorded});
    }
    if (bytes == 0) {
        return;
    }
    Write write{{id, 0, bytes}};
    if (bytes >= chunkBytes) {
        write.chunks.assign(bytes / chunkBytes, m_writer.addChunk(first.head));
    }
    if (bytes % chunkBytes != 0) {
        write.chunks.push_back(m_writer.addChunk(std::span(first.head).first(bytes % chunkBytes)));
    }
    step.writes.push_back(std::move(write));
}

void ContentWriter::store(const TrackedAllocation& allocation, Region region, bool beforeCall,
                          DeviceBackend& backend, Step& step) {
    const std::byte* bytes =
        view(allocation, region.offset, region.endOffset() - region.offset, backend);
    Write write{
        region, bytes != nullptr ? ByteState::Recorded : ByteState::NotRecorded, {}, beforeCall};
    std::vector<std::byte> chunk;
    for (std::size_t packed = 0; bytes != nullptr && packed < region.packedBytes();) {
        const std::byte* run = bytes + (region.offsetOf(packed) - region.offset);
        const std::size_t count =
            std::min(region.widthBytes - packed % region.widthBytes, chunkBytes - chunk.size());
        chunk.insert(chunk.end(), run, run + count);
        packed += count;
        if (chunk.size() == chunkBytes || packed == region.packedBytes()) {
            write.chunks.push_back(m_writer.addChunk(chunk));
            chunk.clear();
        }
    }
    step.writes.push_back(std::move(write));
    if (allocation.shadow) {
        addNeverWritten(allocation, region, beforeCall, step);
    }
}

void ContentWriter::addNeverWritten(const TrackedAllocation& allocation, Region region,
                                    bool beforeCall, Step& step) const {
    const ShadowByte* const shadow = allocation.shadow.at(0);
    const ShadowByte* const end = shadow + region.endOffset();
    const auto shown = [this](ShadowByte state) { return m_shown[state]; };
    const std::size_t first = step.writes.size();
    for (const ShadowByte* gap = std::find_if_not(shadow + region.offset, end, shown);
         gap != end;) {
        const ShadowByte* const gapEnd = std::find_if(gap, end, shown);
        const Region next{region.block, static_cast<std::size_t>(gap - shadow),
                          static_cast<std::size_t>(gapEnd - gap)};
        // Padding in structs or between rows repeats at even distances, so such gaps are merged
        // into one region with a pitch.
        Region* last = step.writes.size() > first ? &step.writes.back().region : nullptr;
        if (last != nullptr && last->widthBytes == next.widthBytes &&
            (last->rows == 1 || next.offset == last->offset + last->rows * last->pitchBytes)) {
            last->pitchBytes = (next.offset - last->offset) / last->rows;
            ++last->rows;
        } else if (step.writes.size() - first < mostGaps) {
            step.writes.push_back({next, ByteState::NeverWritten, {}, beforeCall});
        } else {
            step.writes.push_back({{region.block, next.offset, region.endOffset() - next.offset},
                                   ByteState::NotRecorded,
                                   {},
                                   beforeCall});
            return;
        }
        gap = std::find_if_not(gapEnd, end, shown);
    }
}

} // namespace strideview::runtime
