#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

// What the compiler pass and the recorder both know about the way that programs index matrices.

namespace strideview::runtime {

/// What the outer one of an index's two strides stands for.
enum class OuterStride : std::uint8_t {
    /// It may be no more than a tile's rows.
    Doubtful,
    /// It is a slice, or else a row of an image whose channels the inner stride counts.
    SliceOrImageRow,
    Slice,
};

/// The strides of an index: the W of row * W + column, and perhaps an outer one such as the H * W
/// of (z * H + y) * W + x. A program computes them as one word, which is 0 for any other index.
struct Strides {
    static constexpr unsigned innerBits = 24;
    static constexpr unsigned outerBits = 28;
    static constexpr unsigned meaningShift = innerBits + outerBits;
    static constexpr unsigned elementShift = meaningShift + 2;
    static constexpr std::uint64_t mostElementBytes = ~std::uint64_t{0} >> elementShift;

    explicit Strides(std::uint64_t word)
        : inner(word % (std::uint64_t{1} << innerBits)),
          outer((word >> innerBits) % (std::uint64_t{1} << outerBits)),
          meaning(static_cast<OuterStride>((word >> meaningShift) % 4)),
          elementBytes(word >> elementShift) {}

    /// Both count elements of `elementBytes`. The outer one is 0 if there is none.
    std::size_t inner;
    std::size_t outer;
    OuterStride meaning;
    std::size_t elementBytes;
};

/// What the name of a variable or a macro suggests that it counts.
enum class Counted : std::uint8_t { Unknown, Columns, Rows, Channels, Shares };

inline Counted countedBy(std::string_view name) {
    std::string lower(name);
    std::ranges::transform(lower, lower.begin(), [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    });
    const auto has = [&lower](auto... parts) {
        return ((lower.find(parts) != std::string::npos) || ...);
    };
    const auto is = [&lower](auto... words) { return ((lower == words) || ...); };
    if (has("chunk", "block", "thread", "tile", "warp", "stream", "segment")) {
        return Counted::Shares;
    }
    if (has("chan", "color", "colour") || is("bpp")) {
        return Counted::Channels;
    }
    if (has("width", "cols", "column", "ncol", "pitch", "rowlen", "row_len", "rowsize",
            "row_size") ||
        is("w", "nx", "dimx", "dim_x", "sizex", "size_x", "ld", "lda", "ldb", "ldc")) {
        return Counted::Columns;
    }
    return has("height", "rows", "nrow") || is("h", "ny", "dimy", "dim_y", "sizey", "size_y")
               ? Counted::Rows
               : Counted::Unknown;
}

} // namespace strideview::runtime
