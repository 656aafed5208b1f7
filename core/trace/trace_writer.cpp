#include "core/trace/trace_writer.h"

#include "core/base/error.h"
#include "core/trace/codec.h"

#include <xxhash.h>
#include <zstd.h>

namespace strideview {

TraceWriter::TraceWriter(Sink sink, const TraceHeader& header)
    : m_sink(std::move(sink)),
      m_compressor(ZSTD_createCCtx(), ZSTD_freeCCtx),
      m_compressed(ZSTD_compressBound(chunkBytes)) {
    if (!m_compressor) {
        throw std::bad_alloc();
    }
    const Preamble preamble;
    m_sink(std::as_bytes(std::span(&preamble, 1)));
    const std::string payload = encode(header);
    append(RecordKind::Header, std::as_bytes(std::span(payload)));
}

ChunkId TraceWriter::addChunk(std::span<const std::byte> bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    const auto [entry, isNew] =
        m_chunks.try_emplace({hash.low64, hash.high64}, static_cast<ChunkId>(m_chunks.size()));
    if (isNew) {
        const std::size_t size =
            ZSTD_compressCCtx(m_compressor.get(), m_compressed.data(), m_compressed.size(),
                              bytes.data(), bytes.size(), 1);
        if (ZSTD_isError(size) != 0) {
            throw Error(std::string("the trace cannot be compressed: ") + ZSTD_getErrorName(size));
        }
        append(RecordKind::Chunk, std::span(m_compressed).first(size));
    }
    return entry->second;
}

void TraceWriter::addStep(const Step& step) {
    const std::string payload = encode(step);
    append(RecordKind::Step, std::as_bytes(std::span(payload)));
}

void TraceWriter::finish() {
    append(RecordKind::End, {});
}

void TraceWriter::append(RecordKind kind, std::span<const std::byte> payload) {
    const Frame frame = Frame::around(kind, payload);
    m_sink(std::as_bytes(std::span(&frame, 1)));
    m_sink(payload);
}

} // namespace strideview
