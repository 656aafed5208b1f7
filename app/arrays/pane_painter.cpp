#include "app/arrays/pane_painter.h"

#include "app/arrays/cell_colours.h"
#include "app/arrays/number_setter.h"
#include "app/arrays/pane_rulers.h"
#include "app/steps/scene/scene_fonts.h"

#include <QPainter>
#include <algorithm>
#include <bit>
#include <cmath>

namespace strideview {
namespace {

constexpr std::size_t lanesInWarp = 32;

QColor translucent(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

QRectF onPixels(const QRectF& rect) {
    return {QPointF(std::round(rect.left()), std::round(rect.top())),
            QPointF(std::round(rect.right()), std::round(rect.bottom()))};
}

QRectF atLeast(const QRectF& rect, double side) {
    const double x = std::max(side - rect.width(), 0.0) / 2;
    const double y = std::max(side - rect.height(), 0.0) / 2;
    return rect.adjusted(-x, -y, x, y);
}

/// Paints a frame inside the rectangle. Four fills are much quicker than a stroke.
void fillFrame(QPainter& painter, const QRectF& rect, double width, const QColor& colour) {
    painter.fillRect(QRectF(rect.left(), rect.top(), rect.width(), width), colour);
    painter.fillRect(QRectF(rect.left(), rect.bottom() - width, rect.width(), width), colour);
    painter.fillRect(QRectF(rect.left(), rect.top(), width, rect.height()), colour);
    painter.fillRect(QRectF(rect.right() - width, rect.top(), width, rect.height()), colour);
}

class PanePainter {
public:
    PanePainter(QPainter& painter, const Pane& pane, const Theme& theme)
        : m_painter(painter),
          m_pane(pane),
          m_place(pane.place),
          m_theme(theme),
          m_visible(pane.place.visible(pane.sheet)),
          m_numberSize(pane.numberSize()),
          m_colouring(pane.shading, theme, m_numberSize > 0),
          m_numbers(m_numberSize) {}

    void paint() {
        paintTexts();
        paintRulers(m_painter, m_pane, m_theme);
        m_painter.save();
        m_painter.setClipRect(m_place.viewport.adjusted(0, 0, 1, 1), Qt::IntersectClip);
        paintCells();
        m_painter.restore();

        m_painter.save();
        m_painter.setClipRect(m_place.viewport.adjusted(-2, -2, 3, 3), Qt::IntersectClip);
        if (m_pane.id.kind == PaneKind::Threads) {
            paintWarpBorders();
        }
        std::ranges::for_each(m_pane.marks, [this](const PaneMarks& marks) { paintMarks(marks); });
        m_painter.setClipRect(m_place.viewport, Qt::IntersectClip);
        m_numbers.paint(m_painter);
        m_painter.restore();
        paintScrollHints();
    }

private:
    void paintTexts() {
        const QFont font = monoFont(12, true);
        m_painter.setFont(font);
        m_painter.setPen(m_theme.text);
        m_painter.drawText(m_place.title.bottomLeft() - QPointF(0, 6),
                           fitted(m_pane.title, font, m_place.title.width() + 2));
        if (m_place.note.height() > 0) {
            m_painter.setFont(sansFont(11));
            m_painter.setPen(m_theme.quietText);
            m_painter.drawText(m_place.note.adjusted(0, 1, 0, -1), Qt::TextWordWrap, m_pane.note);
        }
    }

    void paintCells() {
        const bool image = m_pane.shading.kind == Shading::Kind::Grey ||
                           m_pane.shading.kind == Shading::Kind::Pixels;
        const double side = std::min(m_place.cell.width(), m_place.cell.height());
        const Raster* exact = m_pane.exactRaster();
        if (!m_pane.sheet.runs().empty()) {
            const QRectF& line = m_place.viewport;
            m_painter.fillRect(QRectF(line.left(), std::round(line.center().y()), line.width(), 1),
                               m_theme.cellBorder);
        }
        if (exact != nullptr && (m_numberSize > 0 || (!image && side >= 9))) {
            paintEachCell(*exact);
        } else if (m_pane.overview) {
            paintImage(m_pane.detail ? *m_pane.detail : *m_pane.overview);
            paintOutlines();
            if (m_pane.shading.kind == Shading::Kind::Plain) {
                paintMesh();
            }
        } else {
            fillFrame(m_painter, onPixels(m_place.viewport), 1, m_theme.border);
            m_painter.setFont(sansFont(12));
            m_painter.setPen(m_theme.quietText);
            m_painter.drawText(m_place.viewport, Qt::AlignCenter, "Reading…");
        }
    }

    void paintEachCell(const Raster& raster) {
        const QColor line =
            m_pane.id.kind == PaneKind::Blocks
                ? m_theme.cellBorder
                : QColor(blended(m_theme.cellBorder.rgb(), m_theme.window.rgb(), 0.4));
        const double gap =
            m_pane.id.kind == PaneKind::Blocks && m_place.cell.height() >= 20 ? 3 : 0;
        const std::size_t characters = m_pane.numberLength();
        for (std::size_t y = m_visible.y; y < m_visible.y + m_visible.height; ++y) {
            for (std::size_t x = m_visible.x; x < m_visible.x + m_visible.width; ++x) {
                const CellSample& sample = raster.at({x, y});
                if (sample.state == CellState::Absent) {
                    continue;
                }
                const QRectF rect =
                    onPixels(m_place.rectOf(SheetPoint{x, y})).adjusted(0, 0, 1 - gap, 1 - gap);
                const QRgb fill = m_colouring.fillOf(sample);
                m_painter.fillRect(rect, line);
                m_painter.fillRect(rect.adjusted(1, 1, -1, -1), QColor(fill));
                if (m_numberSize > 0) {
                    m_numbers.add(rect.center(), textOf(sample, m_pane.shading, characters),
                                  m_colouring.inkOn(fill, sample));
                }
            }
        }
    }

    void paintImage(const Raster& raster) {
        const QRectF whole = m_place.rectOf(raster.area);
        const QImage& image = m_colouring.imageOf(raster, whole.size());
        const QRectF seen = whole & m_place.viewport;
        // Only the pixels in sight are scaled, since the whole may be millions of pixels wide.
        const double across = image.width() / whole.width();
        const double down = image.height() / whole.height();
        const QRect part =
            QRectF((seen.left() - whole.left()) * across, (seen.top() - whole.top()) * down,
                   seen.width() * across, seen.height() * down)
                .toAlignedRect() &
            image.rect();
        const QRectF target(whole.left() + part.left() / across, whole.top() + part.top() / down,
                            part.width() / across, part.height() / down);
        const QRectF bounded = target & m_place.viewport.adjusted(-4000, -4000, 4000, 4000);
        m_painter.drawImage(onPixels(bounded), image, part);
    }

    void paintOutlines() {
        constexpr double smallestOutlined = 12;
        const Sheet& sheet = m_pane.sheet;
        const QRectF first = m_place.rectOf(sheet.rectOfSlice(0));
        if (!sheet.runs().empty()) {
            paintRunOutlines();
            return;
        }
        if (sheet.slices() > 1 && std::min(first.width(), first.height()) < smallestOutlined) {
            return;
        }
        for (const std::size_t slice : sheet.slicesIn(m_visible)) {
            const QRectF rect = m_place.rectOf(sheet.rectOfSlice(slice)) & nearViewport();
            fillFrame(m_painter, onPixels(rect).adjusted(0, 0, 1, 1), 1, m_theme.cellBorder);
        }
    }

    /// Blocks that are too small to be drawn one by one get a line after every few.
    void paintMesh() {
        const auto distance = [](double side) {
            return std::bit_ceil(static_cast<std::size_t>(std::ceil(3.5 / side)));
        };
        const QRectF& seen = m_place.viewport;
        const std::size_t across = distance(m_place.cell.width());
        for (std::size_t x = roundUp(m_visible.x + 1, across); x < m_visible.x + m_visible.width;
             x += across) {
            const double left = std::round(m_place.rectOf(SheetPoint{x, 0}).left());
            m_painter.fillRect(QRectF(left, seen.top() + 1, 1, seen.height() - 1), m_theme.border);
        }
        const std::size_t down = distance(m_place.cell.height());
        for (std::size_t y = roundUp(m_visible.y + 1, down); y < m_visible.y + m_visible.height;
             y += down) {
            const double top = std::round(m_place.rectOf(SheetPoint{0, y}).top());
            m_painter.fillRect(QRectF(seen.left() + 1, top, seen.width() - 1, 1), m_theme.border);
        }
    }

    /// A row that is thinner than a pixel still shows on its line, if the rows are few enough.
    void paintRunOutlines() {
        const std::span<const Sheet::Run> runs = m_pane.sheet.runs();
        const auto endOf = [](const Sheet::Run& run) { return run.x + run.cells.count; };
        const std::span<const Sheet::Run> seen(
            std::ranges::upper_bound(runs, m_visible.x, {}, endOf),
            std::ranges::lower_bound(runs, m_visible.x + m_visible.width, {}, &Sheet::Run::x));
        if (static_cast<double>(seen.size()) > m_place.viewport.width() / 5) {
            return;
        }
        for (const auto& [x, cells] : seen) {
            const QRectF rect = m_place.rectOf({x, 0, cells.count, 1}) & nearViewport();
            fillFrame(m_painter, onPixels(atLeast(rect, 2)).adjusted(0, 0, 1, 0), 1,
                      m_theme.accent);
        }
    }

    [[nodiscard]] QRectF nearViewport() const { return m_place.viewport.adjusted(-8, -8, 8, 8); }

    void paintWarpBorders() {
        const Sheet& sheet = m_pane.sheet;
        for (std::size_t y = m_visible.y; y < m_visible.y + m_visible.height; ++y) {
            for (std::size_t x = m_visible.x; x < m_visible.x + m_visible.width; ++x) {
                const std::optional<std::size_t> thread = sheet.cellAt({x, y});
                const auto startsWarpAfter = [&](SheetPoint neighbour) {
                    const std::optional<std::size_t> other = sheet.cellAt(neighbour);
                    return thread && other && *other / lanesInWarp != *thread / lanesInWarp;
                };
                const QRectF rect = onPixels(m_place.rectOf(SheetPoint{x, y}));
                const double thickness = rect.height() >= 10 ? 2 : 1;
                if (startsWarpAfter({x, y - 1})) {
                    m_painter.fillRect(QRectF(rect.left(), rect.top(), rect.width() + 1, thickness),
                                       m_theme.quietText);
                }
                if (startsWarpAfter({x - 1, y})) {
                    m_painter.fillRect(
                        QRectF(rect.left(), rect.top(), thickness, rect.height() + 1),
                        m_theme.quietText);
                }
            }
        }
    }

    void paintMarks(const PaneMarks& marks) {
        const bool spaced = m_pane.id.kind == PaneKind::Blocks && m_place.cell.height() >= 20;
        const double edge = spaced ? -2 : 1;
        QRectF last;
        for (const SheetRect& cells : marks.rects) {
            const QRectF exact = m_place.rectOf(cells) & nearViewport();
            const QRectF rect = onPixels(atLeast(exact, 1)).adjusted(0, 0, edge, edge);
            if (exact.isEmpty() || rect == std::exchange(last, rect)) {
                continue;
            }
            if (marks.role == MarkRole::Unused && m_numberSize > 0) {
                strikeEachCell(cells);
            } else {
                paintMark(m_painter, rect, marks.role, m_numberSize > 0, m_theme);
            }
        }
    }

    void strikeEachCell(const SheetRect& cells) {
        for (std::size_t y = cells.y; y < cells.y + cells.height; ++y) {
            for (std::size_t x = cells.x; x < cells.x + cells.width; ++x) {
                if (m_visible.contains({x, y})) {
                    paintMark(m_painter,
                              onPixels(m_place.rectOf(SheetPoint{x, y})).adjusted(1, 1, 0, 0),
                              MarkRole::Unused, true, m_theme);
                }
            }
        }
    }

    /// Thin bars along two edges tell which part of a zoomed grid is in sight.
    void paintScrollHints() {
        const QRectF whole = m_place.rectOf(m_pane.sheet.bounds());
        const QRectF& seen = m_place.viewport;
        if (whole.width() > seen.width() + 1) {
            const double scale = seen.width() / whole.width();
            m_painter.fillRect(QRectF(seen.left() + (seen.left() - whole.left()) * scale,
                                      seen.bottom() + 1, std::max(seen.width() * scale, 6.0), 3),
                               m_theme.accent);
        }
        if (whole.height() > seen.height() + 1) {
            const double scale = seen.height() / whole.height();
            m_painter.fillRect(QRectF(seen.right() + 2,
                                      seen.top() + (seen.top() - whole.top()) * scale, 3,
                                      std::max(seen.height() * scale, 6.0)),
                               m_theme.accent);
        }
    }

    QPainter& m_painter;
    const Pane& m_pane;
    const PanePlace& m_place;
    const Theme& m_theme;
    SheetRect m_visible;
    int m_numberSize;
    CellColouring m_colouring;
    NumberSetter m_numbers;
};

} // namespace

void paintPane(QPainter& painter, const Pane& pane, const Theme& theme) {
    PanePainter(painter, pane, theme).paint();
}

void paintMark(QPainter& painter, const QRectF& rect, MarkRole role, bool readable,
               const Theme& theme) {
    const QColor violet(blended(theme.pointerTint.rgb(), theme.pointer.rgb(), 0.22));
    switch (role) {
    case MarkRole::Footprint:
        fillFrame(painter, rect, 1, theme.moved);
        break;
    case MarkRole::Source:
    case MarkRole::Followed:
        painter.fillRect(rect, readable ? translucent(violet, 235) : theme.pointer);
        fillFrame(painter, rect, 1, theme.pointer);
        break;
    case MarkRole::Accessed:
        painter.fillRect(rect, translucent(theme.movedTint, 70));
        fillFrame(painter, atLeast(rect, 5), rect.height() > 7 ? 2 : 1, theme.moved);
        break;
    case MarkRole::Unused:
        painter.fillRect(rect, QColor(blended(theme.dangerTint.rgb(), theme.danger.rgb(),
                                              readable ? 0.1 : 0.3)));
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(translucent(theme.danger, 170), 1));
        painter.drawLine(rect.bottomLeft(), rect.topRight());
        painter.restore();
        break;
    case MarkRole::Wrong:
        painter.fillRect(atLeast(rect, 3), translucent(theme.danger, readable ? 0 : 255));
        break;
    case MarkRole::Fault:
        painter.fillRect(rect, translucent(theme.danger, 70));
        fillFrame(painter, atLeast(rect, 7).adjusted(-2, -2, 2, 2), 2, theme.danger);
        break;
    case MarkRole::Current:
        fillFrame(painter, atLeast(rect, 6), 2, theme.text);
        break;
    case MarkRole::Selected:
        fillFrame(painter, atLeast(rect, 6).adjusted(-2, -2, 2, 2), 3, theme.window);
        fillFrame(painter, atLeast(rect, 6).adjusted(-2, -2, 2, 2), 2, theme.pointer);
        break;
    }
}

} // namespace strideview
