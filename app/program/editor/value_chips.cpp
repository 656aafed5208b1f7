#include "app/program/editor/value_chips.h"

#include "app/steps/scene/scene_fonts.h"
#include "app/style/theme.h"

#include <QPainter>
#include <algorithm>
#include <span>

namespace strideview {
namespace {

constexpr double chipPadding = 4;
constexpr double chipGap = 3;

double chipWidth(const QString& text) {
    return textWidth(text, monoFont(11)) + 2 * chipPadding;
}

/// Places as many of the chips as fit in one row, and returns how many those are.
std::size_t placeInRow(std::span<const ValueChip> chips, const QRectF& room, bool lastRow,
                       std::vector<PlacedChip>& placed) {
    std::vector<ValueChip> taken;
    double width = -chipGap;
    for (const ValueChip& chip : chips) {
        const bool more = lastRow && taken.size() + 1 < chips.size();
        const double kept = more ? chipGap + chipWidth("+9") : 0;
        const double free = room.width() - width - chipGap - kept;
        if (chipWidth(chip.text) > free && (!taken.empty() || !lastRow)) {
            break;
        }
        taken.push_back({fitted(chip.text, monoFont(11), free - 2 * chipPadding), chip.changed});
        width += chipGap + chipWidth(taken.back().text);
    }
    const std::size_t count = taken.size();
    if (lastRow && count < chips.size()) {
        taken.push_back({QString("+%1").arg(chips.size() - count)});
        width += chipGap + chipWidth(taken.back().text);
    }
    double left = room.right() - width;
    for (const ValueChip& chip : taken) {
        placed.push_back({chip, {left, room.top() + 0.5, chipWidth(chip.text), room.height() - 1}});
        left += chipWidth(chip.text) + chipGap;
    }
    return count;
}

} // namespace

std::vector<PlacedChip> placeChips(const ValueChips& chips, const std::vector<ChipRoom>& rooms) {
    std::vector<PlacedChip> placed;
    std::span<const ValueChip> waiting;
    for (std::size_t index = 0; index < rooms.size(); ++index) {
        const auto& [line, rect] = rooms[index];
        if (index == 0 || rooms[index - 1].line != line) {
            const auto found = chips.find(line);
            waiting = found == chips.end() ? std::span<const ValueChip>() : found->second;
        }
        const bool lastRow = index + 1 == rooms.size() || rooms[index + 1].line != line;
        waiting = waiting.subspan(placeInRow(waiting, rect, lastRow, placed));
    }
    return placed;
}

void paintChips(QPainter& painter, const std::vector<PlacedChip>& chips) {
    const Theme& theme = Theme::current();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(monoFont(11));
    for (const auto& [chip, rect] : chips) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(chip.changed ? theme.pointer : theme.pointerTint);
        painter.drawRoundedRect(rect, 4, 4);
        painter.setPen(chip.changed ? theme.onAccent : theme.pointer);
        painter.drawText(QPointF(rect.left() + chipPadding + 1, rect.center().y() + 4), chip.text);
    }
}

} // namespace strideview
