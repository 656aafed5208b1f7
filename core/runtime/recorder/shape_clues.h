#pragma once

#include "core/matrix/shape.h"
#include "core/runtime/strides.h"

#include <optional>
#include <span>

namespace strideview::runtime {

struct SizeExpression;

enum class ClueOrigin : std::uint8_t {
    /// The host has indexed the same contents so, or has declared them so.
    Host,
    /// The host has indexed a copy of the allocation so, but perhaps while that held other data.
    HostAtAnotherTime,
    /// A copy has declared its rows, or a call has given their pitch.
    Copy,
    Kernel,
    Size,
};

/// A sign that a flat allocation has rows.
struct ShapeClue {
    ClueOrigin origin = ClueOrigin::Host;
    /// The length of a row and of a slice, in bytes. The second is 0 if it has no slices.
    std::size_t rowBytes = 0;
    std::size_t sliceBytes = 0;
    /// Another stride of the same index, which is not drawn, or 0.
    std::size_t otherBytes = 0;
    std::size_t channels = 1;
    /// It completes "Shape from".
    std::string source{};
    /// It is about an allocation that this one has been copied to or from.
    bool ofCopy = false;

    [[nodiscard]] bool sameStrides(const ShapeClue& other) const {
        return rowBytes == other.rowBytes && sliceBytes == other.sliceBytes &&
               otherBytes == other.otherBytes && channels == other.channels;
    }
};

ShapeClue clueFrom(ClueOrigin origin, const Strides& strides, std::uint32_t line);
ShapeClue clueFrom(const SizeExpression& size, std::size_t elements, std::size_t elementBytes);

/// Whether the rows are so short and so many that they are rather the points or pixels of a list.
bool listsRecords(const ShapeClue& clue, std::size_t bytes, std::size_t elementBytes);

struct GuessedShape {
    Shape shape;
    std::string source{};
    /// See Description::hostColumns.
    std::size_t hostColumns = 0;
};

/// Weighs an allocation's clues. Of two that weigh the same, the first counts.
GuessedShape guessShape(std::span<const ShapeClue> clues, std::size_t bytes,
                        std::size_t elementBytes);

} // namespace strideview::runtime
