#include "app/steps/scene/geometry.h"

#include "app/steps/scene/fold.h"
#include "app/steps/scene/scene_fonts.h"
#include "app/steps/scene/wording.h"

#include <algorithm>

namespace strideview {
namespace {

using namespace metrics;

constexpr double arrowRoom = 40;
constexpr double shortPaddingWidth = 160;

double widthOf(const QString& text, TextLook look) {
    return textWidth(text, fontOf(look));
}

double times(std::size_t count, double length) {
    return static_cast<double>(count) * length;
}

double bodyHeight(const Figure& figure, std::size_t rowBudget) {
    const std::size_t rows = std::min(figure.grid.rows, rowBudget);
    const std::size_t closed = std::min(figure.grid.slices, slicesShown) - 1;
    const std::size_t blocks = figure.grid.rank < 3 ? rows : closed + 1;
    const double cells = times(rows, cellHeight) + times(closed, sliceHeight);
    return figure.isFamily()
               ? std::max(cells + times(blocks - 1, blockGap), times(blocks, cellHeight))
               : cells;
}

/// The width of all the text that can stand above or below the figure.
double textRoom(const Plan& plan, const Figure& figure) {
    std::size_t lastRow = figure.grid.totalRows() - 1;
    lastRow = figure.members.back() == noBlock ? figure.rowsPerMember - 1 : lastRow;
    const Arithmetic longest = arithmeticOf(plan, figure, {lastRow, figure.grid.columns - 1});
    return std::max({widthOf(longest.formula, TextLook::Formula),
                     widthOf(longest.numbers, TextLook::Numbers),
                     widthOf(familyNote(plan.trace(), figure), TextLook::Note)});
}

/// With the figure's left edge and the top of its body at 0.
FigureFrame frameOf(const Plan& plan, const Figure& figure, const Detail& detail) {
    const Trace& trace = plan.trace();
    FigureFrame frame;
    frame.slotWidth =
        textWidth(QString::fromStdString(plan.shortAddress(0)), fontOf(CellLook::Pointer)) + 30;
    const QString digits(static_cast<qsizetype>(plan.valueCharacters()), '0');
    frame.cellWidth = figure.pointers
                          ? frame.slotWidth
                          : std::max(42.0, textWidth(digits, fontOf(CellLook::Value)) + 8);
    frame.rowBudget = std::max(detail.rows - (figure.grid.slices > 1 ? 2 : 0), smallestFoldBudget);

    const std::size_t columns = std::min(figure.grid.columns, detail.columns);
    if (figure.paddingBytes() > 0) {
        frame.paddingWidth = shortPaddingWidth;
        if (detail.paddingToScale) {
            const double whole = times(columns, frame.cellWidth) + shortPaddingWidth;
            const double byteWidth = whole / static_cast<double>(figure.pitchBytes);
            frame.paddingWidth = times(figure.paddingBytes(), byteWidth);
            frame.cellWidth = (whole - frame.paddingWidth) / static_cast<double>(columns);
        }
    }
    frame.body = {0, 0, times(columns, frame.cellWidth), bodyHeight(figure, frame.rowBudget)};

    const QString label = figure.isFamily() ? QString("[%1]").arg(figure.members.size() - 1)
                                            : rowLabel(figure, figure.grid.totalRows() - 1,
                                                       figure.grid.rows > frame.rowBudget);
    frame.labelWidth = widthOf(label, TextLook::Label) + labelGap;
    const BlockId titled = figure.isFamily() ? figure.table : figure.members.front();
    double titleRight = titled == noBlock ? 0 : widthOf(titleOf(trace, titled), TextLook::Title);
    double right = 0;
    if (figure.farTable != noBlock) {
        frame.tableLeft = frame.body.width() + frame.paddingWidth + arrowRoom;
        right = frame.tableLeft + frame.slotWidth + frame.labelWidth;
    } else {
        frame.tableLeft = frame.labelWidth;
        frame.body.moveLeft(frame.labelWidth +
                            (figure.isFamily() ? frame.slotWidth + arrowRoom : 0));
        right = frame.body.right() + frame.paddingWidth;
    }
    frame.width = std::max({right, titleRight, textRoom(plan, figure)});
    return frame;
}

/// The host side's width: its figure, and at the far right the table of device addresses.
double hostWidth(const Plan& plan, const Band& band, const BandFrame& frame) {
    const double width = std::max(frame.host.width,
                                  widthOf(QString::fromStdString(band.heading), TextLook::Heading));
    if (!band.device || band.device->farTable == noBlock) {
        return width;
    }
    const auto titleWidth = [&](BlockId block) {
        return widthOf(titleOf(plan.trace(), block), TextLook::Title);
    };
    const double hostTitle =
        band.host
            ? titleWidth(band.host->isFamily() ? band.host->table : band.host->members.front())
            : 0;
    const double table = frame.device.labelWidth + frame.device.slotWidth;
    return std::max({width, frame.host.body.right() + frame.host.paddingWidth + margin + table,
                     hostTitle + margin + titleWidth(band.device->farTable)});
}

void move(FigureFrame& frame, double left, double top) {
    frame.left = left;
    frame.tableLeft += left;
    frame.body.translate(left, top);
}

} // namespace

Geometry::Geometry(const Plan& plan, Detail detail) : m_detail(detail) {
    double leftWidth = 200;
    double rightWidth = 200;
    for (const Band& band : plan.bands()) {
        BandFrame& frame = m_bands.emplace_back();
        if (band.host) {
            frame.host = frameOf(plan, *band.host, detail);
        }
        if (band.device) {
            frame.device = frameOf(plan, *band.device, detail);
            rightWidth = std::max({rightWidth, frame.device.width,
                                   widthOf(costOf(plan.trace(), *band.device), TextLook::Note)});
        }
        leftWidth = std::max(leftWidth, hostWidth(plan, band, frame));
    }
    m_divide = margin + leftWidth + margin + gutter / 2;
    const double deviceLeft = m_divide + gutter / 2 + margin;

    double top = 0;
    for (std::size_t index = 0; index < m_bands.size(); ++index) {
        const Band& band = plan.bands()[index];
        const auto either = [&](const auto& holds) {
            return (band.host && holds(*band.host)) || (band.device && holds(*band.device));
        };
        const bool ruled = either([](const Figure& figure) { return figure.paddingBytes() > 0; });
        const bool indexed =
            either([&](const Figure& figure) { return figure.grid.columns > detail.columns; });
        BandFrame& frame = m_bands[index];
        frame.top = top;
        frame.titleTop = top + 4 + lineHeight;
        frame.rulerTop = frame.titleTop + lineHeight + 2;
        const double bodyTop =
            frame.rulerTop + (ruled ? rulerHeight : 0) + (indexed ? indexHeight : 0) + 2;
        move(frame.host, margin, bodyTop);
        move(frame.device, deviceLeft, bodyTop);
        frame.device.farTableLeft = margin + leftWidth - frame.device.slotWidth;
        frame.footerTop = std::max(frame.host.body.bottom(), frame.device.body.bottom()) + 4;
        frame.bottom = top = frame.footerTop + 2 * lineHeight + 3;
    }
    m_size = {deviceLeft + rightWidth + margin, std::max(top, 100.0)};
}

Geometry Geometry::fitting(const Plan& plan, QSizeF room, bool paddingToScale) {
    constexpr std::size_t mostCells = 17;
    // A larger window is mostly a larger wall: it gets larger type before it gets more cells.
    const double comfortableZoom = std::clamp(room.height() / 580, 1.1, 1.5);
    Geometry best(plan, {.paddingToScale = paddingToScale});
    const auto grow = [&](std::size_t Detail::* budget) {
        for (Detail more = best.detail(); ++(more.*budget) <= mostCells;) {
            Geometry candidate(plan, more);
            const QSizeF needed = candidate.size() * comfortableZoom;
            const bool wider = candidate.size().width() > best.size().width();
            const bool taller = candidate.size().height() > best.size().height();
            if ((wider && needed.width() > room.width()) ||
                (taller && needed.height() > room.height())) {
                return;
            }
            best = std::move(candidate);
        }
    };
    grow(&Detail::columns);
    grow(&Detail::rows);
    return best;
}

} // namespace strideview
