#pragma once

#include "core/trace/ids.h"
#include "core/trace/trace_file.h"

#include <mutex>
#include <unordered_map>

struct ZSTD_DCtx_s;

namespace strideview {

/// The contents in a trace file, unpacked on demand. Only a few megabytes are kept.
class ChunkStore {
public:
    using Bytes = std::shared_ptr<const std::vector<std::byte>>;

    explicit ChunkStore(TraceFile file);

    /// Throws an Error unless the record holds a chunk.
    void add(std::size_t offset, const TraceRecord& record);
    [[nodiscard]] std::size_t count() const { return m_entries.size(); }
    /// Zero for a chunk that does not exist.
    [[nodiscard]] std::size_t sizeOf(ChunkId chunk) const;
    /// Null if the file no longer holds it.
    [[nodiscard]] Bytes load(ChunkId chunk) const;

private:
    struct Entry {
        std::size_t offset;
        std::size_t bytes;
    };

    [[nodiscard]] Bytes unpack(const Entry& entry) const;

    TraceFile m_file;
    std::vector<Entry> m_entries;
    mutable std::mutex m_mutex;
    std::shared_ptr<ZSTD_DCtx_s> m_decompressor;
    /// When the first is full it becomes the second, so what is in use survives.
    mutable std::unordered_map<ChunkId, Bytes> m_recent;
    mutable std::unordered_map<ChunkId, Bytes> m_older;
};

} // namespace strideview
