#include "core/program/recorder/content_writer.h"

#include "core/program/recorder/parent_link.h"

#include <algorithm>

namespace strideview {
namespace {

/// Hashing and compressing this much takes about a second.
constexpr std::size_t fullDetailBytes = std::size_t{256} << 20;
constexpr std::size_t mostGaps = 4096;

} // namespace

const std::byte* ContentWriter::view(const MemoryBlock& block, std::size_t offset,
                                     std::size_t bytes, Route& route) {
    m_examinedBytes += bytes;
    if (m_examinedBytes > fullDetailBytes) {
        restrictTo(smallAllowance);
    }
    if (block.storage != nullptr) {
        return block.storage + offset;
    }
    m_fetched.resize(bytes);
    return route.read(block, offset, m_fetched) ? m_fetched.data() : nullptr;
}

std::uint64_t ContentWriter::hashOf(const MemoryBlock& block, Route& route) {
    const std::size_t count = std::min(block.bytes, m_allowance);
    const std::byte* bytes = view(block, 0, count, route);
    return bytes == nullptr
               ? 0
               : std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes), count});
}

void ContentWriter::record(const MemoryBlock& block, Region region, bool beforeCall, Route& route,
                           Step& step) {
    if (region.endOffset() - region.offset <= m_allowance) {
        store(block, region, beforeCall, route, step);
        return;
    }
    noteOnce("of large writes, and of later ones in a long run, only the ends were recorded; all "
             "were checked");
    step.writes.push_back({region, ByteState::NotRecorded, {}, beforeCall});
    if (const std::size_t edge = edgeBytes(); edge > 0) {
        store(block, {region.block, region.offset, edge}, beforeCall, route, step);
        store(block, {region.block, region.endOffset() - edge, edge}, beforeCall, route, step);
    }
}

void ContentWriter::store(const MemoryBlock& block, Region region, bool beforeCall, Route& route,
                          Step& step) {
    const std::byte* bytes = view(block, region.offset, region.endOffset() - region.offset, route);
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
    if (block.marks) {
        addNeverWritten(block, region, beforeCall, step);
    }
}

void ContentWriter::addNeverWritten(const MemoryBlock& block, Region region, bool beforeCall,
                                    Step& step) const {
    const Mark* const marks = block.markAt(0);
    const Mark* const end = marks + region.endOffset();
    const auto shown = [this](Mark mark) { return m_shown[mark]; };
    const std::size_t first = step.writes.size();
    for (const Mark* gap = std::find_if_not(marks + region.offset, end, shown); gap != end;) {
        const Mark* const gapEnd = std::find_if(gap, end, shown);
        const Region next{region.block, static_cast<std::size_t>(gap - marks),
                          static_cast<std::size_t>(gapEnd - gap)};
        // Padding, in structs or between rows, repeats at even distances.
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

} // namespace strideview
