#pragma once

#include "core/trace/chunk_store.h"
#include "core/trace/step.h"

#include <limits>

namespace strideview {

/// A time in a trace: after a step, or part of the way through a copy of several rows.
struct Moment {
    static constexpr std::size_t allRows = std::numeric_limits<std::size_t>::max();

    /// From 0.
    std::size_t step = 0;
    /// How many rows of the step's writes have arrived. Zero is just before the call.
    std::size_t rowsDone = allRows;

    bool operator==(const Moment&) const = default;
};

/// A range of an allocation's bytes at one moment.
struct Contents {
    /// Zero where not recorded.
    std::vector<std::byte> bytes;
    std::vector<ByteState> states;
    /// The last step that wrote any of them.
    std::optional<std::size_t> writer;

    [[nodiscard]] bool all(ByteState state) const;
    [[nodiscard]] bool any(ByteState state) const;
};

/// Every write to one allocation. A read looks back from its moment until each byte is accounted
/// for, so nothing is replayed.
class WriteHistory {
public:
    /// In step order.
    void add(std::size_t step, Write write);
    [[nodiscard]] std::optional<std::size_t> lastStep() const;
    [[nodiscard]] Contents read(std::size_t offset, std::size_t bytes, Moment moment,
                                const ChunkStore& chunks) const;

private:
    struct Entry {
        std::size_t step;
        Write write;
    };
    /// The bytes that a group of entries touches. A table that is filled slot by slot has as many
    /// writes as slots, and a read skips them by the group.
    struct Bounds {
        std::size_t begin;
        std::size_t end;
    };
    static constexpr std::size_t groupSize = 128;

    std::vector<Entry> m_entries;
    std::vector<Bounds> m_groups;
};

} // namespace strideview
