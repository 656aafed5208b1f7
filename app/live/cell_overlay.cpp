#include "app/live/cell_overlay.h"

#include "app/live/colour_bar.h"
#include "app/look/widgets.h"
#include "app/style/theme.h"
#include "core/base/text.h"

#include <QPainter>

namespace strideview {
namespace {

/// Cells smaller than this, in logical pixels, are marked by a shape around them.
constexpr double smallCell = 12;

/// From cells to logical pixels.
struct Grid {
    QPointF origin;
    QSizeF cell;
    QRectF view;
    /// A little more than the view. Far larger shapes are slow to draw, or overflow.
    QRectF clip = view.adjusted(-4, -4, 4, 4);

    [[nodiscard]] QRectF box(double row, double column, double rows, double columns) const {
        return {(column - origin.x()) * cell.width(), (row - origin.y()) * cell.height(),
                columns * cell.width(), rows * cell.height()};
    }
    [[nodiscard]] QRectF box(std::size_t row, std::size_t column) const {
        return box(static_cast<double>(row), static_cast<double>(column), 1, 1);
    }
};

/// A complex value takes two lines, unless one part of it was asked for.
QStringList linesOf(const Element& value, bool complex, ComplexPart part, std::size_t characters) {
    if (!complex) {
        return {qtText(value.shortText(characters))};
    }
    const auto text = [](double number, std::size_t room) {
        return qtText(Element::from({number}, ElementType::Float64)->shortText(room));
    };
    const CellValue parts{static_cast<double>(value.number().real),
                          static_cast<double>(value.number().imaginary)};
    if (part != ComplexPart::Magnitude) {
        return {text(partOf(parts, part), characters)};
    }
    return {text(parts.real, characters), (std::signbit(parts.imaginary) ? "-" : "+") +
                                              text(std::abs(parts.imaginary), characters - 2) +
                                              "i"};
}

void paintNumbers(QPainter& painter, const Grid& grid, const CellWindow& window,
                  const Viewport& viewport) {
    const Matrix& values = window.values;
    const bool complex = isComplex(values.type());
    const int fontSize = std::clamp(static_cast<int>(grid.cell.width() / 5.6), 10, 18);
    const auto characters =
        static_cast<std::size_t>((grid.cell.width() * 0.84) / (fontSize * 0.61));
    painter.setFont(monoFont(fontSize));
    for (std::size_t row = 0; row < values.shape().rows; ++row) {
        for (std::size_t column = 0; column < window.rowLengths[row]; ++column) {
            const QRectF rect = grid.box(window.first.row + row, window.first.column + column);
            painter.setPen(QPen(QColor(255, 255, 255, 70), 0));
            painter.drawRect(rect);
            const Element value = window.at(row, column);
            const double number = partOf(valueAt(values.type(), value.bytes().data(), 0),
                                         complex ? viewport.part : ComplexPart::Real);
            painter.setPen(qGray(toQColor(viewport.colourOf(number)).rgb()) < 128 ? Qt::white
                                                                                  : Qt::black);
            const QStringList lines = linesOf(value, complex, viewport.part, characters);
            const QString text = lines.join('\n');
            // A number that the edge of the picture cuts would read as another one.
            const bool whole =
                grid.view.contains(rect) ||
                grid.view.contains(painter.boundingRect(rect, Qt::AlignCenter, text));
            if (whole && std::ranges::all_of(lines, [characters](const QString& line) {
                    return std::cmp_less_equal(line.size(), characters);
                })) {
                painter.drawText(rect, Qt::AlignCenter | Qt::TextDontClip, text);
            }
        }
    }
}

/// Each pixel has its red, green and blue one under another.
void paintChannelNumbers(QPainter& painter, const Grid& grid, const LiveFrame& frame) {
    const CellWindow& red = frame.channelNumbers.front();
    const int fontSize = std::clamp(static_cast<int>(grid.cell.width() / 5.6), 9, 16);
    const auto characters =
        static_cast<std::size_t>((grid.cell.width() * 0.84) / (fontSize * 0.61));
    painter.setFont(monoFont(fontSize));
    for (std::size_t cell = 0; cell < red.values.elementCount(); ++cell) {
        const CellIndex at = red.values.cellAt(cell);
        const QRectF rect = grid.box(red.first.row + at.row, red.first.column + at.column);
        QStringList lines;
        std::vector<double> values;
        for (const CellWindow& channel : frame.channelNumbers) {
            lines << qtText(channel.at(at.row, at.column).shortText(characters));
            values.push_back(channel.at(at.row, at.column).shade());
        }
        const double shown =
            frame.subject == Subject::Difference
                ? std::ranges::max(values, {}, [](double value) { return std::abs(value); })
                : 0.3 * values[0] + 0.59 * values[1] + 0.11 * values[2];
        painter.setPen(QPen(QColor(255, 255, 255, 70), 0));
        painter.drawRect(rect);
        painter.setPen(qGray(toQColor(frame.viewport.colourOf(shown)).rgb()) < 128 ? Qt::white
                                                                                   : Qt::black);
        if (grid.view.contains(painter.boundingRect(rect, Qt::AlignCenter, lines.join('\n')))) {
            painter.drawText(rect, Qt::AlignCenter, lines.join('\n'));
        }
    }
}

void paintPadding(QPainter& painter, const QRectF& area, std::size_t bytes) {
    const Theme& theme = Theme::current();
    painter.fillRect(area, theme.window);
    painter.fillRect(area, QBrush(theme.cellBorder, Qt::BDiagPattern));
    painter.setFont(sansFont(12));
    const QString text = qtText(byteSize(bytes)) + " of padding";
    QRectF label(QPointF(), painter.fontMetrics().size(0, text) + QSize(12, 4));
    label.moveCenter(area.center());
    if (area.contains(label)) {
        painter.fillRect(label, theme.window);
        painter.setPen(theme.quietText);
        painter.drawText(label, Qt::AlignCenter, text);
    }
}

/// White on black, to stand out on any colour.
void paintMark(QPainter& painter, const QRectF& rect, bool round) {
    painter.setRenderHint(QPainter::Antialiasing, round);
    for (const QPen& pen : {QPen(Qt::black, 4), QPen(Qt::white, 2)}) {
        painter.setPen(pen);
        if (round) {
            painter.drawEllipse(rect);
        } else {
            painter.drawRect(rect);
        }
    }
}

QRectF atLeast(const QRectF& rect, double side) {
    QRectF grown({}, rect.size().expandedTo({side, side}));
    grown.moveCenter(rect.center());
    return grown;
}

} // namespace

double paddingCellsOf(const LiveFrame& frame) {
    return static_cast<double>(frame.paddingBytes.value_or(0)) /
           static_cast<double>(elementBytes(frame.type));
}

void paintCellOverlay(QPainter& painter, const LiveFrame& frame,
                      const std::optional<CellIndex>& selected, double pixelRatio) {
    const Viewport& viewport = frame.viewport;
    const Grid grid{{viewport.left, viewport.top},
                    QSizeF(1 / viewport.cellsPerPixel, 1 / viewport.rowsPerPixel()) / pixelRatio,
                    QRectF({}, QSizeF(viewport.width, viewport.height) / pixelRatio)};
    const auto rows = static_cast<double>(frame.shape.rows);
    const auto columns = static_cast<double>(frame.shape.columns);
    const double padding = paddingCellsOf(frame);
    if (padding > 0) {
        paintPadding(painter, grid.box(0, columns, rows, padding) & grid.clip, *frame.paddingBytes);
    }
    if (!frame.ragged) { // clear of the outermost pixels, which may hold the one bad cell
        painter.setPen(QPen(Theme::current().border, 0));
        painter.drawRect(grid.box(0, 0, rows, columns + padding).adjusted(-2.5, -2.5, 1.5, 1.5) &
                         grid.clip);
    }
    if (frame.numbers) {
        paintNumbers(painter, grid, *frame.numbers, viewport);
    }
    if (!frame.channelNumbers.empty()) {
        paintChannelNumbers(painter, grid, frame);
    }
    const auto mark = [&](const CellIndex& cell, double side, bool round) {
        const QRectF rect = atLeast(grid.box(cell.row, cell.column), side);
        if ((cell.slice == viewport.slice || viewport.inColour) && cell.row < frame.shape.rows &&
            cell.column < frame.shape.columns && rect.intersects(grid.clip)) {
            paintMark(painter, rect, round);
        }
    };
    if (frame.flaws.count > 0 && std::min(grid.cell.width(), grid.cell.height()) < smallCell / 2) {
        mark(frame.shape.cellAt(frame.flaws.worst), 2 * smallCell, true);
    }
    if (selected) {
        mark(*selected, smallCell, false);
    }
}

} // namespace strideview
