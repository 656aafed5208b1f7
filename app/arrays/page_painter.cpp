#include "app/arrays/page_painter.h"

#include "app/arrays/cell_colours.h"
#include "app/arrays/number_setter.h"
#include "app/arrays/pane_painter.h"
#include "app/steps/scene/scene_fonts.h"

#include <QPainter>
#include <algorithm>

namespace strideview {
namespace {

/// One entry of the legend: a cell, perhaps with a mark over it.
struct PageKey {
    QString text;
    CellSample cell = sampleOf(0);
    std::optional<MarkRole> mark{};
};

bool hasMark(const ArrayPage& page, MarkRole role) {
    return std::ranges::any_of(page.panes, [role](const Pane& pane) {
        // In the grid of blocks, the only mark is that of the block which is entered.
        return pane.id.kind != PaneKind::Blocks &&
               std::ranges::count(pane.marks, role, &PaneMarks::role) > 0;
    });
}

template <class Test>
bool anyRaster(const ArrayPage& page, const Test& test) {
    return std::ranges::any_of(page.panes, [&](const Pane& pane) {
        return pane.overview && test(*pane.overview, pane.id.kind);
    });
}

std::vector<PageKey> keysOf(const ArrayPage& page) {
    std::vector<PageKey> keys;
    if (anyRaster(page, [](const Raster& raster, PaneKind) { return raster.anyWrong; })) {
        keys.push_back({"wrong", {.state = CellState::Number, .wrong = true}});
    }
    if (anyRaster(page, [](const Raster& raster, PaneKind) { return raster.anyUntouched; })) {
        keys.push_back({"no thread touched it", {.state = CellState::Number, .untouched = true}});
    }
    for (const auto& [role, text] :
         {std::pair{MarkRole::Fault, "at fault"}, std::pair{MarkRole::Unused, "reaches no output"},
          std::pair{MarkRole::Source, "flows into the value"},
          std::pair{MarkRole::Followed, "used by the thread"},
          std::pair{MarkRole::Accessed, "the block’s last access"},
          std::pair{MarkRole::Footprint, "all its accesses"}}) {
        if (hasMark(page, role)) {
            keys.push_back({text, sampleOf(0), role});
        }
    }
    const char* blank = page.colourBy == ColourBy::Reads ? "not read" : "not written";
    for (const auto& [state, text] :
         {std::pair{CellState::NotFinite, "NaN or infinite"},
          std::pair{CellState::NeverWritten, "never written"},
          std::pair{CellState::NotRecorded, "not recorded"}, std::pair{CellState::Blank, blank},
          std::pair{CellState::Opaque, "pointer"}}) {
        if (anyRaster(page, [wanted = state](const Raster& raster, PaneKind kind) {
                return raster.has(wanted) && kind != PaneKind::Threads;
            })) {
            keys.push_back({text, {.state = state}});
        }
    }
    return keys;
}

/// It starts at `left`, and has as many of its entries as there is room for.
void paintPageLegend(QPainter& painter, const ArrayPage& page, double left, const Theme& theme) {
    const Shading shading;
    const CellColouring colouring(shading, theme, true);
    const QFont font = sansFont(11);
    painter.setFont(font);
    const double middle = std::round(page.legendRect.center().y());
    for (const PageKey& key : keysOf(page)) {
        const double width = textWidth(key.text, font);
        if (left + 17 + width > page.legendRect.right()) {
            break;
        }
        const QRectF swatch(std::round(left), middle - 6, 12, 12);
        painter.fillRect(swatch, theme.cellBorder);
        painter.fillRect(swatch.adjusted(1, 1, -1, -1), QColor(colouring.fillOf(key.cell)));
        if (key.mark) {
            paintMark(painter, swatch, *key.mark, *key.mark != MarkRole::Source, theme);
        }
        painter.setPen(theme.quietText);
        painter.drawText(QPointF(left + 17, middle + 4), key.text);
        left += 17 + width + 12;
    }
}

void paintPageBand(QPainter& painter, const PageBand& band, const Theme& theme) {
    const bool light = theme.window.lightness() > 128;
    const QColor amber(blended(theme.window.rgb(), theme.movedTint.rgb(), light ? 0.26 : 0.17));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(band.kind == PageBand::Kind::Block    ? amber
                     : band.kind == PageBand::Kind::Device ? theme.devicePanel
                                                           : theme.hostPanel);
    painter.drawRoundedRect(band.rect, 9, 9);
    painter.setRenderHint(QPainter::Antialiasing, false);
    const QFont bold = sansFont(11, true);
    const QFont plain = sansFont(11);
    const double baseline = band.rect.top() + 17;
    const QString note =
        fitted(band.note, plain, band.rect.width() - 44 - textWidth(band.heading, bold));
    painter.setPen(theme.quietText);
    painter.setFont(bold);
    painter.drawText(QPointF(band.rect.left() + 13, baseline), band.heading);
    painter.setFont(plain);
    painter.drawText(QPointF(band.rect.right() - 12 - textWidth(note, plain), baseline), note);
}

void paintPageCaption(QPainter& painter, const ArrayPage& page, const Theme& theme) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(page.remarks ? theme.moved : theme.border);
    painter.setBrush(page.remarks ? QColor(blended(theme.window.rgb(), theme.movedTint.rgb(), 0.35))
                                  : theme.bar);
    painter.drawRoundedRect(page.captionRect.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setFont(sansFont(13));
    painter.setPen(theme.text);
    painter.drawText(page.captionRect.adjusted(14, 6, -14, -6), Qt::TextWordWrap,
                     page.caption.join('\n'));
}

void paintPageFlights(QPainter& painter, const ArrayPage& page, const Theme& theme) {
    NumberSetter numbers(10);
    for (const bool followed : {false, true}) {
        for (const PageFlight& flight : page.flights) {
            if (flight.followed != followed) {
                continue;
            }
            QRectF rect(QPointF(),
                        flight.rect.size().expandedTo(followed ? QSizeF(28, 16) : QSizeF(3, 3)));
            rect.moveCenter(flight.rect.center());
            painter.fillRect(rect, followed ? theme.pointer : theme.moved);
            painter.fillRect(rect.adjusted(1, 1, -1, -1),
                             followed ? theme.pointerTint : theme.movedTint);
            if (followed) {
                numbers.add(rect.center(), numberText(flight.value, 4), theme.text.rgb());
            }
        }
    }
    numbers.paint(painter);
}

} // namespace

void paintPage(QPainter& painter, const ArrayPage& page, const Theme& theme,
               const QString& readOut) {
    painter.save();
    for (const PageBand& band : page.bands) {
        paintPageBand(painter, band, theme);
    }
    for (const Pane& pane : page.panes) {
        paintPane(painter, pane, theme);
    }
    if (readOut.isEmpty()) {
        paintPageLegend(painter, page, 12, theme);
    } else {
        const QFont font = sansFont(12);
        painter.setFont(font);
        painter.setPen(theme.text);
        painter.drawText(QPointF(12, std::round(page.legendRect.center().y()) + 4),
                         fitted(readOut, font, page.legendRect.width() - 16));
        paintPageLegend(painter, page,
                        std::max(textWidth(readOut, font) + 30, 0.58 * page.size.width()), theme);
    }
    if (!page.caption.isEmpty()) {
        paintPageCaption(painter, page, theme);
    }
    paintPageFlights(painter, page, theme);
    painter.restore();
}

QStringList legendOf(const ArrayPage& page) {
    QStringList words;
    for (const PageKey& key : keysOf(page)) {
        words << key.text;
    }
    return words;
}

} // namespace strideview
