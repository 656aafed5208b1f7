// How the Recorder finds the allocation behind a pointer, and reads memory back.

#include "core/base/error.h"
#include "core/trace/recorder.h"

#include <fmt/core.h>

namespace strideview {

const Recorder::LiveBlock& Recorder::blockHolding(const void* pointer) const {
    if (const auto array = m_arrays.find(pointer); array != m_arrays.end()) {
        return array->second;
    }
    if (const auto after = m_live.upper_bound(pointer); after != m_live.begin()) {
        const LiveBlock& block = std::prev(after)->second;
        if (std::less<const void*>()(pointer, block.start + block.bytes)) {
            return block;
        }
    }
    throw Error("a recorded call uses memory that its Runtime did not allocate");
}

std::string Recorder::expressionFor(const void* pointer) const {
    const LiveBlock& block = blockHolding(pointer);
    const std::ptrdiff_t offset = static_cast<const std::byte*>(pointer) - block.start;
    return offset == 0 ? block.expression : fmt::format("(char*){} + {}", block.expression, offset);
}

Region Recorder::regionAt(PitchedPointer end, Extent extent, TexelIndex first) const {
    const LiveBlock& block = blockHolding(end.pointer);
    const std::size_t inArray = (first.layer * block.extent.rows + first.row) * block.pitchBytes +
                                first.column * block.texelBytes;
    return {block.id,
            block.texelBytes != 0 ? inArray
                                  : static_cast<std::size_t>(
                                        static_cast<const std::byte*>(end.pointer) - block.start),
            extent.widthBytes,
            extent.rows,
            extent.slices,
            end.pitchBytes,
            end.pitchBytes * end.rowsPerSlice};
}

void Recorder::recordWrite(const void* pointer, std::size_t pitchBytes, Extent extent) {
    recordWrite({const_cast<void*>(pointer), pitchBytes, extent.widthBytes, extent.rows}, extent);
}

Status Recorder::readBack(const LiveBlock& block, std::size_t offset, std::size_t pitchBytes,
                          PitchedPointer to) {
    if (block.texelBytes == 0) {
        return m_device.memcpy2D(to.pointer, to.pitchBytes, block.start + offset, pitchBytes,
                                 to.widthBytes, to.rowsPerSlice,
                                 block.onDevice ? CopyKind::DeviceToHost : CopyKind::HostToHost);
    }
    const std::size_t row = offset / block.pitchBytes;
    return m_device.memcpyFromArray(to, const_cast<std::byte*>(block.start),
                                    {offset % block.pitchBytes / block.texelBytes,
                                     row % block.extent.rows, row / block.extent.rows},
                                    {to.widthBytes / block.texelBytes, to.rowsPerSlice},
                                    CopyKind::DeviceToHost);
}

void Recorder::recordWrite(PitchedPointer end, Extent extent, TexelIndex first) {
    const LiveBlock& block = blockHolding(end.pointer);
    Write write{regionAt(end, extent, first)};
    const Region& region = write.region;

    // The bytes come a few megabytes at a time: whole rows where they fit, else part of one.
    constexpr std::size_t batchBytes = 128 * chunkBytes;
    const std::size_t total = region.packedBytes();
    std::vector<std::byte> batch;
    for (std::size_t done = 0; done < total;) {
        const std::size_t column = done % region.widthBytes;
        const std::size_t width = std::min(region.widthBytes - column, batchBytes);
        const std::size_t rowsLeft = region.rows - done / region.widthBytes % region.rows;
        const std::size_t rows = column == 0 ? std::min(rowsLeft, batchBytes / width) : 1;
        const std::size_t kept = batch.size();
        batch.resize(kept + width * rows);
        check(m_device,
              readBack(block, region.offsetOf(done), rows > 1 ? region.pitchBytes : width,
                       {&batch[kept], width, width, rows}),
              "reading memory for the trace");
        done += width * rows;

        std::span<const std::byte> rest = batch;
        while (rest.size() >= chunkBytes || (done == total && !rest.empty())) {
            const std::size_t size = std::min(rest.size(), chunkBytes);
            write.chunks.push_back(m_writer.addChunk(rest.first(size)));
            rest = rest.subspan(size);
        }
        batch.erase(batch.begin(), batch.end() - std::ssize(rest));
        if (m_heartbeat) {
            m_heartbeat();
        }
    }
    m_step.writes.push_back(std::move(write));
}

} // namespace strideview
