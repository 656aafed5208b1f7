#include "core/trace/chunk_store.h"

#include "core/base/error.h"
#include "core/trace/step.h"

#include <utility>
#include <zstd.h>

namespace strideview {

ChunkStore::ChunkStore(TraceFile file)
    : m_file(std::move(file)), m_decompressor(ZSTD_createDCtx(), ZSTD_freeDCtx) {
    if (!m_decompressor) {
        throw std::bad_alloc();
    }
}

void ChunkStore::add(std::size_t offset, const TraceRecord& record) {
    const std::size_t bytes =
        ZSTD_getFrameContentSize(record.payload.data(), record.payload.size());
    if (bytes > chunkBytes) { // zstd's "unknown" and "error" are the two largest numbers
        throw Error("a chunk is not a zstd frame of the allowed size");
    }
    m_entries.push_back({offset, bytes});
}

std::size_t ChunkStore::sizeOf(ChunkId chunk) const {
    return indexOf(chunk) < m_entries.size() ? m_entries[indexOf(chunk)].bytes : 0;
}

ChunkStore::Bytes ChunkStore::load(ChunkId chunk) const {
    constexpr std::size_t generationSize = 512;
    const std::scoped_lock lock(m_mutex);
    if (const auto recent = m_recent.find(chunk); recent != m_recent.end()) {
        return recent->second;
    }
    const auto older = m_older.find(chunk);
    Bytes bytes = older != m_older.end() ? older->second : unpack(m_entries.at(indexOf(chunk)));
    if (m_recent.size() == generationSize) {
        m_older = std::exchange(m_recent, {});
    }
    m_recent.emplace(chunk, bytes);
    return bytes;
}

ChunkStore::Bytes ChunkStore::unpack(const Entry& entry) const {
    try {
        const std::optional<TraceRecord> record = m_file.recordAt(entry.offset);
        auto bytes = std::make_shared<std::vector<std::byte>>(entry.bytes);
        const bool whole = record && ZSTD_decompressDCtx(m_decompressor.get(), bytes->data(),
                                                         bytes->size(), record->payload.data(),
                                                         record->payload.size()) == entry.bytes;
        return whole ? bytes : nullptr;
    } catch (const Error&) {
        return nullptr;
    }
}

} // namespace strideview
