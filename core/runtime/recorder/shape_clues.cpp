#include "core/runtime/recorder/shape_clues.h"

#include "core/runtime/recorder/size_expression.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

constexpr std::size_t mostChannels = 4;

std::string withChannels(std::string source, std::size_t channels) {
    return channels > 1 ? fmt::format("{}, with {} channels to a pixel", source, channels) : source;
}

/// Whether one may be the other seen more finely, as y * W + x is a part of z * H * W + i.
bool shareAStride(const ShapeClue& first, const ShapeClue& second) {
    return std::ranges::any_of(
        std::array{first.rowBytes, first.sliceBytes, first.otherBytes}, [&](std::size_t stride) {
            return stride != 0 && (stride == second.rowBytes || stride == second.sliceBytes ||
                                   stride == second.otherBytes);
        });
}

class ClueScale {
public:
    ClueScale(std::span<const ShapeClue> clues, std::size_t bytes, std::size_t elementBytes)
        : m_clues(clues), m_bytes(bytes), m_elementBytes(elementBytes) {}

    /// Returns null if no clue gives whole rows.
    [[nodiscard]] const ShapeClue* heaviest() const {
        const ShapeClue* best = nullptr;
        for (const ShapeClue& clue : m_clues) {
            if (fits(clue) && (best == nullptr || weightOf(clue) > weightOf(*best))) {
                best = &clue;
            }
        }
        // Of two indices with the same rows, one may show slices or channels as well.
        for (const ShapeClue& clue : m_clues) {
            if (best != nullptr && best->sliceBytes == 0 && best->channels == 1 &&
                clue.rowBytes == best->rowBytes && (hasSlices(clue) || clue.channels > 1)) {
                best = &clue;
            }
        }
        return best;
    }

    [[nodiscard]] bool hasSlices(const ShapeClue& clue) const {
        return clue.sliceBytes > clue.rowBytes && clue.sliceBytes < m_bytes &&
               m_bytes % clue.sliceBytes == 0 && clue.sliceBytes % clue.rowBytes == 0;
    }

    /// A kernel is held to the host's rows only where the program clearly has one shape in mind.
    [[nodiscard]] std::size_t hostRowBytes(const ShapeClue& chosen) const {
        const auto differs = [&](const ShapeClue& clue) {
            return clue.rowBytes != chosen.rowBytes && !clue.ofCopy && !isList(clue) &&
                   ((clue.origin == ClueOrigin::Host && fits(clue)) ||
                    (clue.origin == ClueOrigin::Kernel && confirmed(chosen, ClueOrigin::Kernel)));
        };
        const auto same = [&](const ShapeClue& clue) {
            return clue.origin == ClueOrigin::Host && clue.rowBytes == chosen.rowBytes;
        };
        return !isList(chosen) && std::ranges::any_of(m_clues, same) &&
                       std::ranges::none_of(m_clues, differs)
                   ? chosen.rowBytes
                   : 0;
    }

private:
    [[nodiscard]] bool fits(const ShapeClue& clue) const {
        return clue.rowBytes > m_elementBytes && clue.rowBytes < m_bytes &&
               clue.rowBytes % m_elementBytes == 0 && m_bytes % clue.rowBytes == 0;
    }

    [[nodiscard]] bool confirmed(const ShapeClue& clue, ClueOrigin origin) const {
        return std::ranges::any_of(m_clues, [&](const ShapeClue& other) {
            return other.origin == origin && shareAStride(clue, other);
        });
    }

    /// Whether a size has the rows as one of its factors. The order of those says little.
    [[nodiscard]] bool isFactorOfSize(const ShapeClue& clue) const {
        return std::ranges::any_of(m_clues, [&](const ShapeClue& size) {
            const std::size_t cellBytes = m_elementBytes * size.channels;
            const std::size_t sliceBytes = size.sliceBytes != 0 ? size.sliceBytes : m_bytes;
            return size.origin == ClueOrigin::Size &&
                   (shareAStride(clue, size) ||
                    clue.rowBytes == sliceBytes / size.rowBytes * cellBytes ||
                    (size.sliceBytes != 0 && clue.rowBytes == m_bytes / sliceBytes * cellBytes));
        });
    }

    [[nodiscard]] bool isList(const ShapeClue& clue) const {
        return listsRecords(clue, m_bytes, m_elementBytes) && !isFactorOfSize(clue);
    }

    [[nodiscard]] int weightOf(const ShapeClue& clue) const {
        if (isList(clue)) {
            return 0;
        }
        switch (clue.origin) {
        case ClueOrigin::Host:
            return confirmed(clue, ClueOrigin::Kernel) ? 8 : 7;
        case ClueOrigin::Copy:
            return 6;
        case ClueOrigin::Kernel:
            return isFactorOfSize(clue) ? 5 : 2;
        case ClueOrigin::HostAtAnotherTime:
            return isFactorOfSize(clue) ? 4 : 1;
        default:
            return 3;
        }
    }

    std::span<const ShapeClue> m_clues;
    std::size_t m_bytes;
    std::size_t m_elementBytes;
};

} // namespace

ShapeClue clueFrom(ClueOrigin origin, const Strides& strides, std::uint32_t line) {
    // Narrower than this, a picture of numbers is more likely to be a small volume.
    constexpr std::size_t fewestPixels = 8;
    const std::size_t inner = strides.inner * strides.elementBytes;
    const std::size_t outer = strides.outer * strides.elementBytes;
    ShapeClue clue{origin, inner};
    if (strides.meaning == OuterStride::Doubtful || inner == 0) {
        clue.otherBytes = outer;
    } else if (outer % inner != 0) {
        clue.rowBytes = outer;
    } else if (strides.meaning == OuterStride::SliceOrImageRow && strides.inner <= mostChannels &&
               (strides.elementBytes == 1 || strides.inner == 1 || outer / inner >= fewestPixels)) {
        clue.rowBytes = outer;
        clue.channels = strides.inner;
    } else {
        clue.sliceBytes = outer;
    }
    clue.source = withChannels(fmt::format("the {}'s indexing{}",
                                           origin == ClueOrigin::Kernel ? "kernel" : "host",
                                           line != 0 ? fmt::format(" on line {}", line) : ""),
                               clue.channels);
    return clue;
}

ShapeClue clueFrom(const SizeExpression& size, std::size_t elements, std::size_t elementBytes) {
    const std::vector<std::size_t>& axes = size.axes;
    const std::size_t sliceCells = axes[axes.size() - 2] * axes.back();
    ShapeClue clue{ClueOrigin::Size};
    clue.channels = elements / (axes.size() == 3 ? axes[0] * sliceCells : sliceCells);
    clue.rowBytes = axes.back() * clue.channels * elementBytes;
    clue.sliceBytes = axes.size() == 3 ? sliceCells * clue.channels * elementBytes : 0;
    clue.source =
        withChannels(fmt::format("the size {} on line {}", size.text(), size.product.front().line),
                     clue.channels);
    return clue;
}

bool listsRecords(const ShapeClue& clue, std::size_t bytes, std::size_t elementBytes) {
    const std::size_t columns = clue.rowBytes / elementBytes;
    return columns <= mostChannels && clue.sliceBytes == 0 &&
           bytes > clue.rowBytes * mostChannels * columns;
}

GuessedShape guessShape(std::span<const ShapeClue> clues, std::size_t bytes,
                        std::size_t elementBytes) {
    const ClueScale scale(clues, bytes, elementBytes);
    const ShapeClue* clue = scale.heaviest();
    if (clue == nullptr) {
        return {Shape::vector(bytes / elementBytes)};
    }
    const std::size_t columns = clue->rowBytes / elementBytes;
    return {scale.hasSlices(*clue)
                ? Shape::stack(bytes / clue->sliceBytes, clue->sliceBytes / clue->rowBytes, columns)
                : Shape::matrix(bytes / clue->rowBytes, columns),
            clue->source, scale.hostRowBytes(*clue) / elementBytes};
}

} // namespace strideview::runtime
