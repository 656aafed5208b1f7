#include "app/arrays/pane_layout.h"

#include <algorithm>
#include <cmath>

namespace strideview {
namespace {

constexpr double gapAcross = 14;
constexpr double gapDown = 6;
/// A grid with more cells on a side gets no more room than one of this many.
constexpr double longestSide = 24;
constexpr double largestCell = 52;
constexpr double largestZoomedCell = 72;

bool alwaysShowsNumbers(const PaneWish& wish) {
    return wish.channels == 1 && std::max(wish.cells.width(), wish.cells.height()) <= 16;
}

/// The width that a cell of this height needs for its number.
double widthForNumbers(const PaneWish& wish, double height) {
    return 0.61 * std::min(0.72 * height, 13.0) * static_cast<double>(wish.characters) + 4;
}

/// The size of a pane's cells together, if a cell of a small array is `unit` high.
QSizeF contentSize(const PaneWish& wish, double unit, bool widened) {
    QSizeF size(wish.cells.width() / static_cast<double>(wish.channels), wish.cells.height());
    const double longest = wish.weight > 1 ? longestSide / 2.4 : longestSide;
    size *= unit * std::min(wish.weight, longest / std::max(size.width(), size.height()));
    if (wish.channels == 1) {
        // A thin strip is stretched, so that its few columns or rows can be told apart.
        size = size.expandedTo(wish.cells.boundedTo({4, 3}) * unit);
    }
    if (widened && alwaysShowsNumbers(wish)) {
        const double needed = widthForNumbers(wish, size.height() / wish.cells.height());
        size.setWidth(std::max(size.width(), needed * wish.cells.width()));
    }
    return size;
}

QSizeF marginsOf(const PaneWish& wish) {
    return wish.rulers + QSizeF(0, paneTitleHeight + wish.noteHeight);
}

struct PaneRow {
    std::size_t first = 0;
    std::vector<double> widths{};
    double width = -gapAcross;
    double height = 0;
};

struct PaneFlow {
    std::vector<PaneRow> rows;
    double height = -gapDown;
    bool fits = true;
};

PaneFlow flowOf(std::span<const PaneWish> wishes, QSizeF room, double unit, bool widened) {
    PaneFlow flow;
    for (std::size_t index = 0; index < wishes.size(); ++index) {
        const PaneWish& wish = wishes[index];
        QSizeF size = contentSize(wish, unit, widened) + marginsOf(wish);
        flow.fits = flow.fits && size.width() <= room.width();
        size.setWidth(std::min(std::max(size.width(), wish.titleWidth), room.width()));
        if (flow.rows.empty() || flow.rows.back().width + gapAcross + size.width() > room.width()) {
            flow.rows.push_back({index});
        }
        PaneRow& row = flow.rows.back();
        row.widths.push_back(size.width());
        row.width += gapAcross + size.width();
        row.height = std::max(row.height, size.height());
    }
    for (const PaneRow& row : flow.rows) {
        flow.height += gapDown + row.height;
    }
    flow.fits = flow.fits && flow.height <= room.height();
    return flow;
}

double largestUnit(std::span<const PaneWish> wishes, QSizeF room, bool widened) {
    double unit = 44;
    while (unit > 0.5 && !flowOf(wishes, room, unit, widened).fits) {
        unit *= 0.97;
    }
    return unit;
}

/// Lets a pane use the room that its row has to spare.
QSizeF cellIn(const PaneWish& wish, QSizeF room, double unit, bool widened) {
    room = (room - marginsOf(wish)).expandedTo({4, 4});
    const QSizeF content = contentSize(wish, unit, widened);
    QSizeF cell(content.width() / wish.cells.width(), content.height() / wish.cells.height());
    // Small arrays keep one size of cell, unless that is too small to read.
    const double most = alwaysShowsNumbers(wish) && wish.weight == 1 ? std::max(unit, 26.0)
                                                                     : largestCell;
    cell *= std::min({room.width() / content.width(), room.height() / content.height(),
                      most / cell.height()});
    if (wish.channels == 1 && cell.height() >= 10) {
        const double wanted = widthForNumbers(wish, cell.height());
        const double widest = room.width() / wish.cells.width();
        if (alwaysShowsNumbers(wish) || wanted <= widest) {
            cell.setWidth(std::max(cell.width(), std::min(wanted, widest)));
        }
    }
    // Whole pixels keep the lines between cells even.
    const auto snapped = [](double side) { return side >= 14 ? std::floor(side) : side; };
    return {snapped(cell.width()), snapped(cell.height())};
}

} // namespace

QRectF PanePlace::rectOf(const SheetRect& cells) const {
    return {origin.x() + static_cast<double>(cells.x) * cell.width(),
            origin.y() + static_cast<double>(cells.y) * cell.height(),
            static_cast<double>(cells.width) * cell.width(),
            static_cast<double>(cells.height) * cell.height()};
}

std::optional<SheetPoint> PanePlace::pointAt(QPointF pixel) const {
    if (!viewport.contains(pixel)) {
        return std::nullopt;
    }
    return SheetPoint{static_cast<std::size_t>(std::max(pixel.x() - origin.x(), 0.0) / cell.width()),
                      static_cast<std::size_t>(std::max(pixel.y() - origin.y(), 0.0) / cell.height())};
}

SheetRect PanePlace::visible(const Sheet& sheet) const {
    const auto range = [](double from, double to, double side, std::size_t count) {
        const auto first = std::min(static_cast<std::size_t>(std::max(from, 0.0) / side), count - 1);
        const auto end = static_cast<std::size_t>(std::ceil(std::max(to, 0.0) / side));
        return std::pair(first, std::clamp(end, first + 1, count) - first);
    };
    const QRectF seen = viewport.translated(-origin);
    const auto [x, width] = range(seen.left(), seen.right(), cell.width(), sheet.width());
    const auto [y, height] = range(seen.top(), seen.bottom(), cell.height(), sheet.height());
    return {x, y, width, height};
}

std::vector<PaneSlot> arrangePanes(std::span<const PaneWish> wishes, const QRectF& area) {
    constexpr double leastReadableUnit = 11;
    double unit = largestUnit(wishes, area.size(), true);
    const bool widened = unit >= leastReadableUnit;
    unit = widened ? unit : largestUnit(wishes, area.size(), false);
    const PaneFlow flow = flowOf(wishes, area.size(), unit, widened);
    const auto rowCount = static_cast<double>(flow.rows.size());
    std::vector<PaneSlot> places;
    double top = area.top();
    for (const PaneRow& row : flow.rows) {
        const double height = row.height + (area.height() - flow.height) / rowCount;
        const double spare = (area.width() - row.width) / static_cast<double>(row.widths.size());
        double left = area.left();
        for (std::size_t index = 0; index < row.widths.size(); ++index) {
            const QRectF room(left, top, row.widths[index] + spare, height);
            places.push_back({room, cellIn(wishes[row.first + index], room.size(), unit, widened)});
            left = room.right() + gapAcross;
        }
        top += height + gapDown;
    }
    return places;
}

std::vector<PaneSlot> arrangeLines(std::span<const PaneWish> wishes, const QRectF& area) {
    const double height = area.height() / static_cast<double>(std::max<std::size_t>(wishes.size(), 1));
    std::vector<PaneSlot> places;
    for (const PaneWish& wish : wishes) {
        const QRectF room(area.left(), area.top() + height * static_cast<double>(places.size()),
                          area.width(), height - 2);
        const QSizeF free = (room.size() - marginsOf(wish)).expandedTo({4, 4});
        places.push_back({room,
                          {std::min(free.width() / wish.cells.width(), largestCell),
                           std::min(free.height(), 34.0)}});
    }
    return places;
}

PanePlace placePane(const PaneWish& wish, const PaneSlot& slot, const PaneCamera& camera) {
    // Zooming enlarges a cell's shorter side first, until it has the proportions of a square pixel.
    const auto channels = static_cast<double>(wish.channels);
    const double side = std::min(slot.cell.width() * channels, slot.cell.height());
    PanePlace place{.rulers = wish.rulers,
                    .greatestZoom = std::max(largestZoomedCell * std::sqrt(channels) / side, 1.0)};
    const double zoomed = side * std::clamp(camera.zoom, 1.0, place.greatestZoom);
    place.cell = slot.cell.expandedTo({zoomed / channels, zoomed});
    const QSizeF free = (slot.room.size() - marginsOf(wish)).expandedTo({4, 4});
    place.cell.setHeight(std::min(place.cell.height(), free.height()));
    const QSizeF whole(place.cell.width() * wish.cells.width(),
                       place.cell.height() * wish.cells.height());
    const QSizeF seen = whole.boundedTo(free);

    const double used = std::max(seen.width() + wish.rulers.width(), wish.titleWidth);
    const double left = slot.room.left() + std::max(slot.room.width() - used, 0.0) / 2;
    // Titles in a row stand on one line, however tall their grids are.
    place.viewport = {QPointF(std::round(left + wish.rulers.width()),
                              std::round(slot.room.top() + paneTitleHeight + wish.rulers.height())),
                      seen};
    const double textLeft = std::max(
        std::min(place.viewport.left(), slot.room.right() - wish.titleWidth), slot.room.left());
    place.title = {textLeft, slot.room.top(), slot.room.right() + gapAcross / 2 - textLeft,
                   paneTitleHeight};
    place.note = {textLeft, place.viewport.bottom() + 2, place.title.width(), wish.noteHeight};
    const auto hidden = [](double share, double all, double inSight) {
        return std::round(std::clamp(share * all - inSight / 2, 0.0, all - inSight));
    };
    place.origin = place.viewport.topLeft() -
                   QPointF(hidden(camera.centre.x(), whole.width(), seen.width()),
                           hidden(camera.centre.y(), whole.height(), seen.height()));
    return place;
}

} // namespace strideview
