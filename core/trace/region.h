#pragma once

#include "core/trace/ids.h"

#include <optional>

namespace strideview {

/// Equal runs of bytes at even distances in an allocation: what one copy reads or writes. Its bytes
/// are also numbered as if packed, run after run.
struct Region {
    BlockId block = noBlock;
    std::size_t offset = 0;
    std::size_t widthBytes = 0;
    std::size_t rows = 1;
    std::size_t slices = 1;
    std::size_t pitchBytes = 0;
    std::size_t slicePitchBytes = 0;

    bool operator==(const Region&) const = default;

    [[nodiscard]] std::size_t totalRows() const;
    [[nodiscard]] std::size_t packedBytes() const;
    /// Just past the last byte.
    [[nodiscard]] std::size_t endOffset() const;
    /// Not empty, and no run overlaps the next.
    [[nodiscard]] bool wellFormed() const;

    /// The packed number of the allocation's byte at `byteOffset`, if the region has that byte.
    [[nodiscard]] std::optional<std::size_t> packedAt(std::size_t byteOffset) const;
    /// The reverse.
    [[nodiscard]] std::size_t offsetOf(std::size_t packed) const;
};

} // namespace strideview
