#pragma once

#include "core/matrix/shape.h"

#include <memory>
#include <optional>
#include <span>

namespace strideview {

struct SheetPoint {
    std::size_t x = 0;
    std::size_t y = 0;

    bool operator==(const SheetPoint&) const = default;
};

struct SheetRect {
    std::size_t x = 0;
    std::size_t y = 0;
    std::size_t width = 0;
    std::size_t height = 0;

    bool operator==(const SheetRect&) const = default;

    [[nodiscard]] std::size_t area() const { return saturatingMultiply(width, height); }
    [[nodiscard]] bool contains(SheetPoint point) const {
        return point.x - x < width && point.y - y < height;
    }
};

/// Neighbouring cells. The cells of a grid are numbered row after row, on through its slices.
struct CellRange {
    std::size_t first = 0;
    std::size_t count = 1;

    bool operator==(const CellRange&) const = default;
};

/// Appends cells to a list, as part of its last span if they follow on from that.
void appendCells(std::vector<CellRange>& spans, CellRange cells);

/// Lays the cells of a grid out in a plane, one unit for each. A long vector wraps, and the slices
/// of a stack stand side by side with gaps between them.
class Sheet {
public:
    /// Cells that lie side by side on a line, from `x` on.
    struct Run {
        std::size_t x = 0;
        CellRange cells;
    };

    Sheet() = default;
    /// With several `channels`, that many neighbouring cells make one pixel of an image.
    explicit Sheet(const Shape& shape, std::size_t channels = 1);
    /// One line with gaps. The runs must be in the order of `x`, and must not overlap.
    static Sheet line(std::vector<Run> runs);

    [[nodiscard]] std::size_t width() const { return m_width; }
    [[nodiscard]] std::size_t height() const { return m_height; }
    [[nodiscard]] SheetRect bounds() const { return {0, 0, m_width, m_height}; }
    [[nodiscard]] std::size_t channels() const { return m_channels; }
    [[nodiscard]] bool wraps() const { return m_wraps; }
    /// Empty unless it is a line.
    [[nodiscard]] std::span<const Run> runs() const;

    /// Returns nothing in a gap, and past the last cell.
    [[nodiscard]] std::optional<std::size_t> cellAt(SheetPoint point) const;
    [[nodiscard]] std::optional<SheetPoint> pointOf(std::size_t cell) const;
    /// Covers the cells with few rectangles, if the spans are in rising order.
    [[nodiscard]] std::vector<SheetRect> rectsOf(std::span<const CellRange> spans) const;

    /// The slices that reach into `area`, by their numbers. A matrix is one slice.
    [[nodiscard]] std::vector<std::size_t> slicesIn(const SheetRect& area) const;
    [[nodiscard]] SheetRect rectOfSlice(std::size_t slice) const;
    [[nodiscard]] std::size_t slices() const { return m_slices; }
    /// The rows that are left free above each slice of a stack.
    [[nodiscard]] std::size_t gapAboveSlices() const { return m_gapY; }

private:
    struct Line {
        std::vector<Run> byPlace;
        std::vector<Run> byCell;
    };

    void addLineRects(CellRange span, std::vector<SheetRect>& rects) const;

    std::size_t m_cells = 0;
    std::size_t m_slices = 1;
    std::size_t m_rows = 1;
    std::size_t m_columns = 1;
    std::size_t m_slicesAcross = 1;
    std::size_t m_gapX = 0;
    std::size_t m_gapY = 0;
    std::size_t m_width = 1;
    std::size_t m_height = 1;
    std::size_t m_channels = 1;
    bool m_wraps = false;
    std::shared_ptr<const Line> m_line;
};

} // namespace strideview
