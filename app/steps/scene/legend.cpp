#include "app/steps/scene/legend.h"

#include "app/steps/scene/arrow_painter.h"
#include "app/steps/scene/cell_painter.h"
#include "app/steps/scene/geometry.h"
#include "app/steps/scene/scene_fonts.h"
#include "app/steps/scene/scene_painter.h"

#include <QPainter>

namespace strideview {
namespace {

constexpr double gap = 7;
constexpr double spacing = 16;
constexpr double oneLineHeight = 28;
constexpr double twoLinesHeight = 42;

using LegendLine = std::vector<LegendEntry>;

double entryWidth(const LegendEntry& entry) {
    return legendSwatch.width() + gap + textWidth(entry.text, fontOf(TextLook::Note)) + spacing;
}

double lineWidth(const LegendLine& line) {
    double total = metrics::margin;
    std::ranges::for_each(line, [&](const LegendEntry& entry) { total += entryWidth(entry); });
    return total;
}

std::vector<LegendLine> linesOf(const LegendMarks& marks, QSizeF room, const Theme& theme) {
    constexpr double leastScale = 0.85;
    const LegendLine entries = legendEntries(marks, theme);
    // Two lines in the height of one are scaled down too.
    const double scaleOfTwo = std::min(room.height() / twoLinesHeight, leastScale);
    if (lineWidth(entries) * scaleOfTwo <= room.width()) {
        return {entries};
    }
    const auto middle = entries.begin() + (std::ssize(entries) + 1) / 2;
    return {{entries.begin(), middle}, {middle, entries.end()}};
}

} // namespace

std::vector<LegendEntry> legendEntries(const LegendMarks& marks, const Theme& theme) {
    const auto cell = [&](const SceneCell& sample) {
        return [&theme, sample](QPainter& painter, QRectF rect) {
            SceneCell placed = sample;
            placed.rect = rect;
            paintCell(painter, placed, theme);
            paintPaperBorder(painter, rect, placed.opacity, theme);
            paintCellHighlights(painter, placed, theme);
        };
    };
    const auto arrow = [&](ArrowLook look) {
        return [&theme, look](QPainter& painter, QRectF rect) {
            const QPointF start(rect.left(), rect.center().y());
            paintArrow(painter, {start, start, {rect.right() + 2, start.y()}, look}, theme);
        };
    };
    const auto padding = [&theme](QPainter& painter, QRectF rect) {
        paintPaperBorder(painter, rect, 1, theme);
        paintPadding(painter, {rect, 1, false}, theme);
    };
    const auto touched = [&](CellAccess access) {
        return cell({.rect = {}, .tone = 0.3, .access = access});
    };
    using enum LegendMark;
    const std::initializer_list<std::pair<LegendMark, LegendEntry>> all{
        {Value, {"value", cell({.rect = {}, .tone = 0.5})}},
        {NeverWritten, {"never written", cell({{}, CellLook::NeverWritten, "?"})}},
        {JustWritten, {"just written", cell({.rect = {}, .tone = 0.2, .written = true})}},
        {Padding, {"padding", padding}},
        {Freed, {"freed", cell({.rect = {}, .tone = 0.5, .opacity = 0.25})}},
        {Pointer, {"pointer", arrow(ArrowLook::WithinSide)}},
        {AcrossSides, {"to the other side", arrow(ArrowLook::AcrossSides)}},
        {Dangling, {"dangling", arrow(ArrowLook::Dangling)}},
        {Load, {"loaded", touched(CellAccess::Load)}},
        {Store, {"stored", touched(CellAccess::Store)}},
        {AtFault, {"at fault", cell({.rect = {}, .blamed = true})}},
        {OutOfBounds, {"out of bounds", cell({{}, CellLook::OutOfBounds})}}};
    LegendLine entries;
    for (const auto& [mark, entry] : all) {
        if (marks.contains(mark)) {
            entries.push_back(entry);
        }
    }
    return entries;
}

double legendHeight(const LegendMarks& marks, double width) {
    return linesOf(marks, {width, twoLinesHeight}, Theme::light()).size() > 1 ? twoLinesHeight
                                                                              : oneLineHeight;
}

void paintLegend(QPainter& painter, const QRectF& area, const LegendMarks& marks,
                 const Theme& theme) {
    const std::vector<LegendLine> lines = linesOf(marks, area.size(), theme);
    double widest = 0;
    for (const LegendLine& line : lines) {
        widest = std::max(widest, lineWidth(line));
    }
    const auto count = static_cast<double>(lines.size());
    const double rowHeight = count > 1 ? 20 : 26;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(area.left(), area.center().y());
    const double scale = std::min({area.height() / rowHeight / count, area.width() / widest, 1.05});
    painter.scale(scale, scale);
    double middle = -rowHeight * (count - 1) / 2;
    for (const LegendLine& line : lines) {
        double left = metrics::margin;
        for (const LegendEntry& entry : line) {
            entry.paint(painter, {QPointF(left, middle - legendSwatch.height() / 2), legendSwatch});
            painter.setOpacity(1);
            painter.setPen(theme.quietText);
            paintLine(painter, {left + legendSwatch.width() + gap, middle}, entry.text,
                      fontOf(TextLook::Note));
            left += entryWidth(entry);
        }
        middle += rowHeight;
    }
    painter.restore();
}

} // namespace strideview
