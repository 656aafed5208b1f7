#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace strideview {

static_assert(std::endian::native == std::endian::little, "frames are stored as they lie");

inline constexpr std::uint32_t traceVersion = 1;

struct Preamble {
    /// As in PNG, these bytes show a file that was mangled as text.
    std::array<char, 8> magic{'\x89', 'S', 'V', 'T', '\r', '\n', '\x1a', '\n'};
    std::uint32_t version = traceVersion;
};

// NOLINTNEXTLINE(performance-enum-size): the file format fixes the size
enum class RecordKind : std::uint32_t { Header = 1, Chunk, Step, End };

/// Precedes each record's payload.
struct Frame {
    RecordKind kind{};
    std::uint32_t payloadBytes = 0;
    std::uint32_t payloadSum = 0;
    /// Of the fields above, so that a damaged length is not taken for a file cut short.
    std::uint32_t frameSum = 0;

    static Frame around(RecordKind kind, std::span<const std::byte> payload);
    [[nodiscard]] bool intact() const;
    [[nodiscard]] bool matches(std::span<const std::byte> payload) const;
};

} // namespace strideview
