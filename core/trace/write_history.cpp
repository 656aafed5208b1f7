#include "core/trace/write_history.h"

#include <algorithm>

namespace strideview {
namespace {

/// Fills Contents from writes given newest first.
class Overlay {
public:
    Overlay(std::size_t offset, std::size_t bytes, const ChunkStore& chunks)
        : m_offset(offset),
          m_missing(bytes),
          m_settled(bytes),
          m_chunks(chunks),
          m_contents{std::vector<std::byte>(bytes), std::vector<ByteState>(bytes), {}} {}

    [[nodiscard]] bool complete() const { return m_missing == 0; }
    Contents take() { return std::move(m_contents); }

    void apply(const Write& write, std::size_t step, std::size_t rowsDone) {
        const Region& region = write.region;
        const std::size_t end = std::min(region.endOffset(), m_offset + m_settled.size());
        ChunkStore::Bytes chunk;
        std::optional<std::size_t> chunkIndex;
        for (std::size_t byte = std::max(region.offset, m_offset); byte < end; ++byte) {
            const std::size_t index = byte - m_offset;
            const std::optional<std::size_t> packed = region.packedAt(byte);
            if (m_settled[index] || !packed || *packed / region.widthBytes >= rowsDone) {
                continue;
            }
            ByteState state = write.state;
            if (state == ByteState::Recorded) {
                if (chunkIndex != *packed / chunkBytes) {
                    chunkIndex = *packed / chunkBytes;
                    chunk = m_chunks.load(write.chunks[*chunkIndex]);
                }
                state = chunk ? state : ByteState::NotRecorded;
                m_contents.bytes[index] = chunk ? (*chunk)[*packed % chunkBytes] : std::byte{};
            }
            m_contents.states[index] = state;
            m_contents.writer = m_contents.writer.value_or(step);
            m_settled[index] = true;
            --m_missing;
        }
    }

private:
    std::size_t m_offset;
    std::size_t m_missing;
    std::vector<bool> m_settled;
    const ChunkStore& m_chunks;
    Contents m_contents;
};

} // namespace

bool Contents::all(ByteState state) const {
    return std::ranges::all_of(states, [state](ByteState other) { return other == state; });
}

bool Contents::any(ByteState state) const {
    return std::ranges::find(states, state) != states.end();
}

void WriteHistory::add(std::size_t step, Write write) {
    const Bounds bounds{write.region.offset, write.region.endOffset()};
    if (m_entries.size() % groupSize == 0) {
        m_groups.push_back(bounds);
    }
    Bounds& group = m_groups.back();
    group = {std::min(group.begin, bounds.begin), std::max(group.end, bounds.end)};
    m_entries.push_back({step, std::move(write)});
}

std::optional<std::size_t> WriteHistory::lastStep() const {
    return m_entries.empty() ? std::nullopt : std::optional(m_entries.back().step);
}

Contents WriteHistory::read(std::size_t offset, std::size_t bytes, Moment moment,
                            const ChunkStore& chunks) const {
    Overlay overlay(offset, bytes, chunks);
    auto index = static_cast<std::size_t>(
        std::ranges::upper_bound(m_entries, moment.step, {}, &Entry::step) - m_entries.begin());
    while (index > 0 && !overlay.complete()) {
        --index;
        const Bounds& group = m_groups[index / groupSize];
        if (group.end <= offset || group.begin >= offset + bytes) {
            index -= index % groupSize;
            continue;
        }
        const auto& [step, write] = m_entries[index];
        const bool whole = step < moment.step || write.beforeCall;
        overlay.apply(write, step, whole ? Moment::allRows : moment.rowsDone);
    }
    return overlay.take();
}

} // namespace strideview
