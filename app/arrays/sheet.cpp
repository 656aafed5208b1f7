#include "app/arrays/sheet.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace strideview {
namespace {

/// Rows of a power of two keep the ruler's numbers round, and warps and sectors under each other.
std::size_t wrappedWidth(std::size_t cells) {
    constexpr std::size_t shortestRow = 16;
    const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(cells))));
    return std::min(cells, std::max(shortestRow, std::bit_ceil(side)));
}

void appendRect(std::vector<SheetRect>& rects, const SheetRect& rect) {
    if (!rects.empty()) {
        SheetRect& last = rects.back();
        if (last.x == rect.x && last.width == rect.width && last.y + last.height == rect.y) {
            last.height += rect.height;
            return;
        }
    }
    rects.push_back(rect);
}

} // namespace

void appendCells(std::vector<CellRange>& spans, CellRange cells) {
    if (!spans.empty() && cells.first >= spans.back().first &&
        cells.first <= spans.back().first + spans.back().count) {
        CellRange& last = spans.back();
        last.count = std::max(last.count, cells.first + cells.count - last.first);
    } else {
        spans.push_back(cells);
    }
}

Sheet::Sheet(const Shape& shape, std::size_t channels)
    : m_cells(shape.elements()),
      m_slices(std::max<std::size_t>(shape.slices, 1)),
      m_rows(std::max<std::size_t>(shape.rows, 1)),
      m_columns(std::max<std::size_t>(shape.columns, 1)),
      m_channels(channels) {
    if (channels > 1 && m_columns == channels) {
        // The last axis holds the channels, so the two before it are the image's.
        m_columns *= m_rows;
        m_rows = std::exchange(m_slices, 1);
    }
    if (m_slices == 1 && m_rows == 1) {
        const std::size_t all = m_columns;
        m_columns = wrappedWidth(divideRoundingUp(all, channels)) * channels;
        m_rows = divideRoundingUp(all, m_columns);
        m_wraps = m_rows > 1;
    }
    if (m_slices > 1) {
        m_gapX = std::max<std::size_t>(m_columns / channels / 12, 1) * channels;
        m_gapY = std::max<std::size_t>(m_rows / 8, 1);
        const double aspect = static_cast<double>(m_columns + m_gapX) /
                              static_cast<double>(channels * (m_rows + m_gapY));
        const double across = std::sqrt(1.5 * static_cast<double>(m_slices) / aspect);
        m_slicesAcross =
            std::clamp<std::size_t>(static_cast<std::size_t>(std::lround(across)), 1, m_slices);
    }
    m_width = m_slicesAcross * (m_columns + m_gapX) - m_gapX;
    m_height = divideRoundingUp(m_slices, m_slicesAcross) * (m_rows + m_gapY);
}

Sheet Sheet::line(std::vector<Run> runs) {
    Sheet sheet;
    if (!runs.empty()) {
        sheet.m_width = sheet.m_columns = runs.back().x + runs.back().cells.count;
    }
    Line line{runs, std::move(runs)};
    std::ranges::sort(line.byCell, {}, [](const Run& run) { return run.cells.first; });
    sheet.m_line = std::make_shared<const Line>(std::move(line));
    return sheet;
}

std::span<const Sheet::Run> Sheet::runs() const {
    return m_line ? std::span<const Run>(m_line->byPlace) : std::span<const Run>();
}

std::optional<std::size_t> Sheet::cellAt(SheetPoint point) const {
    if (!bounds().contains(point)) {
        return std::nullopt;
    }
    if (m_line) {
        const auto after = std::ranges::upper_bound(m_line->byPlace, point.x, {}, &Run::x);
        if (after == m_line->byPlace.begin()) {
            return std::nullopt;
        }
        const auto& [x, cells] = *std::prev(after);
        return point.x - x < cells.count ? std::optional(cells.first + point.x - x) : std::nullopt;
    }
    std::size_t row = point.y;
    std::size_t column = point.x;
    if (m_slices > 1) {
        const std::size_t slice =
            point.y / (m_rows + m_gapY) * m_slicesAcross + point.x / (m_columns + m_gapX);
        row = point.y % (m_rows + m_gapY);
        column = point.x % (m_columns + m_gapX);
        if (row < m_gapY || column >= m_columns) {
            return std::nullopt;
        }
        row += slice * m_rows - m_gapY;
    }
    const std::size_t cell = row * m_columns + column;
    return cell < m_cells ? std::optional(cell) : std::nullopt;
}

std::optional<SheetPoint> Sheet::pointOf(std::size_t cell) const {
    const CellRange span{cell};
    const std::vector<SheetRect> rects = rectsOf({&span, 1});
    return rects.empty() ? std::nullopt : std::optional(SheetPoint{rects[0].x, rects[0].y});
}

void Sheet::addLineRects(CellRange span, std::vector<SheetRect>& rects) const {
    const auto endOf = [](const Run& run) { return run.cells.first + run.cells.count; };
    const std::size_t end = span.first + span.count;
    for (auto run = std::ranges::upper_bound(m_line->byCell, span.first, {}, endOf);
         run != m_line->byCell.end() && run->cells.first < end; ++run) {
        const std::size_t first = std::max(span.first, run->cells.first);
        rects.push_back(
            {run->x + first - run->cells.first, 0, std::min(end, endOf(*run)) - first, 1});
    }
}

std::vector<SheetRect> Sheet::rectsOf(std::span<const CellRange> spans) const {
    std::vector<SheetRect> rects;
    for (const CellRange& span : spans) {
        if (m_line) {
            addLineRects(span, rects);
            continue;
        }
        const std::size_t end = std::min(span.first + span.count, m_cells);
        for (std::size_t cell = span.first; cell < end;) {
            const std::size_t column = cell % m_columns;
            const std::size_t row = cell / m_columns % m_rows;
            const SheetRect slice = rectOfSlice(cell / m_columns / m_rows);
            const std::size_t width = std::min(m_columns - column, end - cell);
            const std::size_t height =
                width < m_columns ? 1 : std::min((end - cell) / m_columns, m_rows - row);
            appendRect(rects, {slice.x + column, slice.y + row, width, height});
            cell += width * height;
        }
    }
    return rects;
}

SheetRect Sheet::rectOfSlice(std::size_t slice) const {
    return {slice % m_slicesAcross * (m_columns + m_gapX),
            slice / m_slicesAcross * (m_rows + m_gapY) + m_gapY, m_columns, m_rows};
}

std::vector<std::size_t> Sheet::slicesIn(const SheetRect& area) const {
    std::vector<std::size_t> found;
    if (area.area() == 0) {
        return found;
    }
    const std::size_t down = m_rows + m_gapY;
    const std::size_t across = m_columns + m_gapX;
    for (std::size_t y = area.y / down; y <= (area.y + area.height - 1) / down; ++y) {
        for (std::size_t x = area.x / across; x <= (area.x + area.width - 1) / across; ++x) {
            if (const std::size_t slice = y * m_slicesAcross + x; slice < m_slices) {
                found.push_back(slice);
            }
        }
    }
    return found;
}

} // namespace strideview
