#pragma once

#include "core/trace/framing.h"
#include "core/trace/step.h"

#include <functional>
#include <map>
#include <memory>

struct ZSTD_CCtx_s;

namespace strideview {

/// Appends records to a trace. It keeps none of them, only a hash of each chunk.
class TraceWriter {
public:
    /// Takes the next bytes of the file, or throws.
    using Sink = std::function<void(std::span<const std::byte>)>;

    TraceWriter(Sink sink, const TraceHeader& header);

    /// Stores at most chunkBytes, unless the same bytes are in the trace already.
    ChunkId addChunk(std::span<const std::byte> bytes);
    void addStep(const Step& step);
    /// Without this, the trace opens as one that was cut short.
    void finish();

private:
    void append(RecordKind kind, std::span<const std::byte> payload);

    Sink m_sink;
    std::shared_ptr<ZSTD_CCtx_s> m_compressor;
    std::vector<std::byte> m_compressed;
    std::map<std::pair<std::uint64_t, std::uint64_t>, ChunkId> m_chunks;
};

} // namespace strideview
