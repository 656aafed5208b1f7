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
    return 0.68 * std::min(0.72 * height, 13.0) * static_cast<double>(wish.characters) + 3;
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
    if (widened && alwaysShowsNumbers(wish) && wish.weight == 1) {
        const double needed = widthForNumbers(wish, size.height() / wish.cells.height());
        size.setWidth(std::max(size.width(), needed * wish.cells.width()));
    }
    return size;
}

QSizeF marginsOf(const PaneWish& wish) {
    return wish.rulers + QSizeF(0, paneTitleHeight + wish.noteHeight);
}

/// For each row of panes, how many it has.
using RowLengths = std::vector<std::size_t>;

/// The ways of breaking the panes into rows that are worth trying.
std::vector<RowLengths> rowChoices(std::size_t panes) {
    constexpr std::size_t mostForEveryWay = 6;
    std::vector<RowLengths> choices;
    for (std::size_t breaks = 0; panes <= mostForEveryWay && breaks < 1U << (panes - 1); ++breaks) {
        RowLengths& rows = choices.emplace_back(1, 1);
        for (std::size_t gap = 0; gap + 1 < panes; ++gap) {
            if ((breaks >> gap & 1) != 0) {
                rows.push_back(0);
            }
            ++rows.back();
        }
    }
    for (std::size_t length = panes; panes > mostForEveryWay && length >= 2; --length) {
        RowLengths& rows = choices.emplace_back(divideRoundingUp(panes, length), length);
        rows.back() = panes - (rows.size() - 1) * length;
    }
    return choices;
}

QSizeF paneSize(const PaneWish& wish, double unit, bool widened) {
    return (contentSize(wish, unit, widened) + marginsOf(wish)).expandedTo({wish.titleWidth, 0});
}

QSizeF rowSize(std::span<const PaneWish> row, double unit, bool widened) {
    QSizeF size(-gapAcross, 0);
    for (const PaneWish& wish : row) {
        const QSizeF pane = paneSize(wish, unit, widened);
        size = {size.width() + gapAcross + pane.width(), std::max(size.height(), pane.height())};
    }
    return size;
}

QSizeF sizeOfRows(std::span<const PaneWish> wishes, const RowLengths& rows, double unit,
                  bool widened) {
    QSizeF size(0, -gapDown);
    for (const std::size_t length : rows) {
        const QSizeF row = rowSize(wishes.first(length), unit, widened);
        size = {std::max(size.width(), row.width()), size.height() + gapDown + row.height()};
        wishes = wishes.subspan(length);
    }
    return size;
}

double largestUnit(std::span<const PaneWish> wishes, const RowLengths& rows, QSizeF room,
                   bool widened) {
    double fits = 0.5;
    double tooMuch = 44;
    while (tooMuch - fits > 0.1) {
        const double unit = (fits + tooMuch) / 2;
        const QSizeF size = sizeOfRows(wishes, rows, unit, widened);
        (size.width() <= room.width() && size.height() <= room.height() ? fits : tooMuch) = unit;
    }
    return fits;
}

/// Lets a pane use the room that its row has to spare.
QSizeF cellIn(const PaneWish& wish, QSizeF room, double unit, bool widened) {
    room = (room - marginsOf(wish)).expandedTo({4, 4});
    const QSizeF content = contentSize(wish, unit, widened);
    QSizeF cell(content.width() / wish.cells.width(), content.height() / wish.cells.height());
    // Small arrays keep one size of cell, unless that is too small to read.
    const double most =
        alwaysShowsNumbers(wish) && wish.weight == 1 ? std::max(unit, 26.0) : largestCell;
    cell *= std::min(
        {room.width() / content.width(), room.height() / content.height(), most / cell.height()});
    if (wish.channels == 1 && cell.height() >= 10) {
        const double wanted = widthForNumbers(wish, cell.height());
        const double widest = room.width() / wish.cells.width();
        if (alwaysShowsNumbers(wish) || wanted <= widest) {
            cell.setWidth(std::max(cell.width(), std::min(wanted, widest)));
        }
    }
    if (wish.channels == 1 && wish.cells.height() > 4 * wish.cells.width()) {
        const double stretched = std::min({room.width(), 110.0, 24 * wish.cells.width()});
        cell.setWidth(std::max(cell.width(), stretched / wish.cells.width()));
    }
    // Whole pixels keep the lines between cells even.
    const auto snapped = [](double side) { return side >= 14 ? std::floor(side) : side; };
    return {snapped(cell.width()), snapped(cell.height())};
}

std::vector<PaneSlot> placeInRows(std::span<const PaneWish> wishes, const RowLengths& rows,
                                  const QRectF& area, bool widened) {
    const double unit = largestUnit(wishes, rows, area.size(), widened);
    const double spareHeight = area.height() - sizeOfRows(wishes, rows, unit, widened).height();
    std::vector<PaneSlot> places;
    QPointF corner = area.topLeft();
    for (const std::size_t length : rows) {
        const std::span<const PaneWish> row = wishes.subspan(places.size(), length);
        const QSizeF size = rowSize(row, unit, widened);
        const double height = size.height() + spareHeight / static_cast<double>(rows.size());
        const double spare = (area.width() - size.width()) / static_cast<double>(length);
        double used = 0;
        for (const PaneWish& wish : row) {
            const QRectF room(corner,
                              QSizeF(paneSize(wish, unit, widened).width() + spare, height));
            places.push_back({room, cellIn(wish, room.size(), unit, widened)});
            used = std::max(used, places.back().cell.height() * wish.cells.height() +
                                      marginsOf(wish).height());
            corner.rx() = room.right() + gapAcross;
        }
        for (PaneSlot& place : std::span(places).last(length)) {
            place.drop = std::floor(std::max(height - used, 0.0) * 0.4);
        }
        corner = {area.left(), corner.y() + height + gapDown};
    }
    return places;
}

/// Grows with the size of a pane's cells until they are easy to read, and more if its numbers fit.
double meritOf(const PaneWish& wish, const PaneSlot& slot) {
    const QSizeF cell = slot.cell.boundedTo({26, 26});
    const double textHeight = std::min(cell.height(), 11.0);
    const bool numbers =
        cell.height() >= 10 && slot.cell.width() >= widthForNumbers(wish, textHeight) - 1;
    const double bonus = !numbers ? 0 : alwaysShowsNumbers(wish) ? 1 : 0.15;
    const double cutTitle = slot.room.width() + 1 < wish.titleWidth ? 2 : 0;
    return (std::log(cell.width() * cell.height()) / 2 + bonus) * (wish.weight > 1 ? 0.4 : 1) -
           cutTitle;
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
    return SheetPoint{
        static_cast<std::size_t>(std::max(pixel.x() - origin.x(), 0.0) / cell.width()),
        static_cast<std::size_t>(std::max(pixel.y() - origin.y(), 0.0) / cell.height())};
}

SheetRect PanePlace::visible(const Sheet& sheet) const {
    const auto range = [](double from, double to, double side, std::size_t count) {
        const auto first =
            std::min(static_cast<std::size_t>(std::max(from, 0.0) / side), count - 1);
        const auto end = static_cast<std::size_t>(std::ceil(std::max(to, 0.0) / side));
        return std::pair(first, std::clamp(end, first + 1, count) - first);
    };
    const QRectF seen = viewport.translated(-origin);
    const auto [x, width] = range(seen.left(), seen.right(), cell.width(), sheet.width());
    const auto [y, height] = range(seen.top(), seen.bottom(), cell.height(), sheet.height());
    return {x, y, width, height};
}

std::vector<PaneSlot> arrangePanes(std::span<const PaneWish> wishes, const QRectF& area) {
    if (wishes.empty()) {
        return {};
    }
    std::vector<PaneSlot> best;
    double bestMerit = 0;
    for (const RowLengths& rows : rowChoices(wishes.size())) {
        for (const bool widened : {true, false}) {
            std::vector<PaneSlot> places = placeInRows(wishes, rows, area, widened);
            // Another row has to earn its place.
            double merit = -0.22 * static_cast<double>(rows.size());
            for (std::size_t index = 0; index < wishes.size(); ++index) {
                merit += meritOf(wishes[index], places[index]);
            }
            if (best.empty() || merit > bestMerit + 0.01) {
                best = std::move(places);
                bestMerit = merit;
            }
        }
    }
    return best;
}

std::vector<PaneSlot> arrangeLines(std::span<const PaneWish> wishes, const QRectF& area) {
    const double height =
        area.height() / static_cast<double>(std::max<std::size_t>(wishes.size(), 1));
    std::vector<PaneSlot> places;
    for (const PaneWish& wish : wishes) {
        const QRectF room(area.left(), area.top() + height * static_cast<double>(places.size()),
                          area.width(), height - 2);
        const QSizeF free = (room.size() - marginsOf(wish)).expandedTo({4, 4});
        places.push_back({room,
                          {std::min(free.width() / wish.cells.width(), largestCell),
                           std::min(free.height(), 34.0)},
                          0,
                          false});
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
    const double left =
        slot.room.left() + (slot.centred ? std::max(slot.room.width() - used, 0.0) / 2 : 0);
    const double top = slot.room.top() + std::min(slot.drop, free.height() - seen.height());
    place.viewport = {QPointF(std::round(left + wish.rulers.width()),
                              std::round(top + paneTitleHeight + wish.rulers.height())),
                      seen};
    const double textLeft = std::max(
        std::min(place.viewport.left(), slot.room.right() - wish.titleWidth), slot.room.left());
    place.title = {textLeft, top, slot.room.right() + gapAcross / 2 - textLeft, paneTitleHeight};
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
