#pragma once

#include <QRectF>
#include <QString>
#include <map>
#include <vector>

class QPainter;

namespace strideview {

/// A variable and its value, beside a line.
struct ValueChip {
    QString text;
    /// The step on show has just assigned to it.
    bool changed = false;

    bool operator==(const ValueChip&) const = default;
};

/// Lines count from 1.
using ValueChips = std::map<int, std::vector<ValueChip>>;

/// The room that is free to the right of one row of a line's text.
struct ChipRoom {
    int line = 0;
    QRectF rect;
};

struct PlacedChip {
    ValueChip chip;
    QRectF rect;
};

/// Sets each line's chips against the right edge, on as many of its rows as it takes. A chip is
/// never put over code: those that find no room are counted in a last one, such as "+2".
std::vector<PlacedChip> placeChips(const ValueChips& chips, const std::vector<ChipRoom>& rooms);

void paintChips(QPainter& painter, const std::vector<PlacedChip>& chips);

} // namespace strideview
