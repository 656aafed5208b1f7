#pragma once

#include "app/arrays/page_state.h"

#include <QRectF>

namespace strideview {

/// What the layout needs to know of a pane.
struct PaneWish {
    /// The sheet's width and height.
    QSizeF cells;
    std::size_t channels = 1;
    /// How many characters its numbers have.
    std::size_t characters = 1;
    /// How large a cell is, against one of an array.
    double weight = 1;
    double titleWidth = 0;
    /// The room left of the cells and above them.
    QSizeF rulers;
    double noteHeight = 0;
};

inline constexpr double paneTitleHeight = 19;

/// Where the parts of a pane are, in the page's pixels.
struct PanePlace {
    QRectF title{};
    /// The cells are cut off at its edges.
    QRectF viewport{};
    QRectF note{};
    QSizeF rulers{};
    /// Where the sheet's top left corner is, which may be far outside the page.
    QPointF origin{};
    QSizeF cell{};
    /// Past this zoom the cells would grow no more.
    double greatestZoom = 1;

    [[nodiscard]] QRectF rectOf(const SheetRect& cells) const;
    [[nodiscard]] QRectF rectOf(SheetPoint point) const { return rectOf({point.x, point.y, 1, 1}); }
    [[nodiscard]] std::optional<SheetPoint> pointAt(QPointF pixel) const;
    /// The part of the sheet that reaches into the viewport.
    [[nodiscard]] SheetRect visible(const Sheet& sheet) const;
};

/// A pane's share of the page, and the size of its cells while it is not zoomed.
struct PaneSlot {
    QRectF room;
    QSizeF cell;
    /// How far below the top of the room the title stands. It is the same along a row.
    double drop = 0;
    bool centred = true;
};

/// Sets panes out in rows, in their order, so that their cells are as large as they can be.
std::vector<PaneSlot> arrangePanes(std::span<const PaneWish> wishes, const QRectF& area);
/// Sets lines of addresses out one under the other.
std::vector<PaneSlot> arrangeLines(std::span<const PaneWish> wishes, const QRectF& area);

PanePlace placePane(const PaneWish& wish, const PaneSlot& slot, const PaneCamera& camera);

} // namespace strideview
