#pragma once

#include "core/trace/framing.h"

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

namespace strideview {

struct TraceRecord {
    RecordKind kind;
    std::vector<std::byte> payload;
    /// Where the next record starts.
    std::size_t endOffset;
};

/// The records of an open trace file. It stays readable after the file is removed or replaced, and
/// from many threads at once.
class TraceFile {
public:
    static constexpr std::size_t firstRecordOffset = sizeof(Preamble);

    /// Throws an Error unless the file starts as a trace of a version that this program reads.
    explicit TraceFile(const std::filesystem::path& path);

    [[nodiscard]] std::size_t size() const { return m_size; }
    /// False if the file ends before `bytes` is full.
    [[nodiscard]] bool read(std::size_t offset, std::span<std::byte> bytes) const;
    /// Nothing if the file ends within the record. Throws an Error if it is damaged.
    [[nodiscard]] std::optional<TraceRecord> recordAt(std::size_t offset) const;

private:
    std::shared_ptr<std::FILE> m_file;
    std::size_t m_size = 0;
};

} // namespace strideview
