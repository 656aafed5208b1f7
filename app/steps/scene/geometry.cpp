#include "app/steps/scene/geometry.h"

#include "app/steps/scene/figure_frame.h"
#include "app/steps/scene/names.h"
#include "app/steps/scene/scene_fonts.h"
#include "app/steps/scene/wording.h"

#include <algorithm>

namespace strideview {
namespace {

using namespace metrics;

/// Of the widest pointer variable with its label. The ends of a line speak for the whole of it.
double pointersWidth(const Plan& plan, const std::vector<PointerLine>& lines, double slotWidth) {
    double widest = 0;
    for (const PointerLine& line : lines) {
        for (const BlockId variable : {line.front(), line.back()}) {
            widest = std::max(widest, slotWidth + 2 * labelGap +
                                          widthOf(variableLabel(plan, variable), TextLook::Label));
        }
    }
    return widest;
}

/// The host side's width: its figure, and at the far right the table of device addresses.
double hostWidth(const Plan& plan, const Band& band, const BandFrame& frame) {
    const double heading =
        plan.ofProgram() ? 0 : widthOf(QString::fromStdString(band.heading), TextLook::Heading);
    const double width =
        std::max({frame.host.width, heading,
                  pointersWidth(plan, band.leftPointers, frame.variableWidth) +
                      pointersWidth(plan, band.rightPointers, frame.variableWidth)});
    if (!band.device || band.device->farTable == noBlock) {
        return width;
    }
    const auto titleWidth = [&](BlockId block) {
        return widthOf(titleOf(plan, block), TextLook::Title);
    };
    const double hostTitle = band.host ? titleWidth(band.host->titled()) : 0;
    const double hostRight =
        plan.ofProgram() ? frame.host.width : frame.host.body.right() + frame.host.paddingWidth;
    const double table = frame.device.labelWidth + frame.device.slotWidth;
    return std::max({width, hostRight + margin + table,
                     hostTitle + margin + titleWidth(band.device->farTable)});
}

void move(FigureFrame& frame, double left, double room) {
    frame.left = left;
    frame.room = room;
    frame.tableLeft += left;
    frame.body.translate(left, 0);
}

/// Sets the heights of a band's parts, from `top` down.
void stack(const Plan& plan, const Band& band, BandFrame& frame, double top) {
    const auto rows = [](std::size_t count) { return static_cast<double>(count) * cellHeight; };
    bool ruled = false;
    double above = 0;
    for (const Figure* figure : band.figures()) {
        ruled = ruled || figure->paddingBytes() > 0;
        above = std::max(above, rows(figure->strays.rowsAbove));
    }
    const auto lines =
        static_cast<double>(std::max(band.leftPointers.size(), band.rightPointers.size()));
    frame.top = top;
    frame.titleTop = top + 4 + (plan.ofProgram() && band.heading.empty() ? 2 : lineHeight) +
                     lines * pointerLineHeight;
    frame.rulerTop = frame.titleTop + lineHeight + 2;
    frame.indexTop = frame.rulerTop + (ruled ? rulerHeight : 0) + 1;
    const double bodyTop =
        frame.indexTop + (frame.host.indexed || frame.device.indexed ? indexHeight : 0) + 1 + above;
    frame.host.body.moveTop(bodyTop);
    frame.device.body.moveTop(bodyTop);
    // The host's lines must clear its table of device addresses.
    const bool hostApart = plan.ofProgram() && (!band.device || band.device->farTable == noBlock);
    const auto placeFooters = [&](double FigureFrame::* footer, bool withStrays) {
        const auto endOf = [&](const std::optional<Figure>& figure, const FigureFrame& own) {
            return own.body.bottom() + (figure && withStrays ? rows(figure->strays.rowsBelow) : 0) +
                   4;
        };
        const double hostEnd = endOf(band.host, frame.host);
        const double deviceEnd = endOf(band.device, frame.device);
        frame.host.*footer = hostApart ? hostEnd : std::max(hostEnd, deviceEnd);
        frame.device.*footer = plan.ofProgram() ? deviceEnd : std::max(hostEnd, deviceEnd);
    };
    placeFooters(&FigureFrame::nearFooterTop, false);
    placeFooters(&FigureFrame::footerTop, true);
    const double lowest = std::max(frame.host.footerTop, frame.device.footerTop);
    frame.bottom = band.host || band.device ? lowest + 2 * lineHeight + 3 : frame.titleTop + 4;
}

} // namespace

Geometry::Geometry(const Plan& plan, Detail detail) : m_detail(detail) {
    const double hostLeft = plan.ofProgram() ? margin + 6 : margin; // arrows run down the margin
    // A program's notes are cut to the panel, which must hold the usual ones.
    double leftWidth = plan.ofProgram() ? 300 : 200;
    double rightWidth = leftWidth;
    for (const Band& band : plan.bands()) {
        BandFrame& frame = m_bands.emplace_back();
        frame.variableWidth = addressWidth(plan) * (band.host || band.device ? 1 : 2);
        if (band.host) {
            frame.host = frameOf(plan, *band.host, detail);
        }
        if (band.device) {
            frame.device = frameOf(plan, *band.device, detail);
            const double cost =
                plan.ofProgram() ? 0 : widthOf(costOf(plan.trace(), *band.device), TextLook::Note);
            rightWidth = std::max({rightWidth, frame.device.width, cost});
        }
        leftWidth = std::max(leftWidth, hostWidth(plan, band, frame));
    }
    m_divide = hostLeft + leftWidth + margin + gutter / 2;
    const double deviceLeft = m_divide + gutter / 2 + margin;

    double top = 0;
    for (std::size_t index = 0; index < m_bands.size(); ++index) {
        BandFrame& frame = m_bands[index];
        move(frame.host, hostLeft, leftWidth);
        move(frame.device, deviceLeft, rightWidth);
        frame.device.farTableLeft = hostLeft + leftWidth - frame.device.slotWidth;
        stack(plan, plan.bands()[index], frame, top);
        top = frame.bottom;
    }
    m_size = {deviceLeft + rightWidth + margin, std::max(top, 100.0)};
}

QRectF Geometry::spanOf(const std::vector<std::size_t>& bands, double room) const {
    QRectF span;
    for (const std::size_t index : bands) {
        const BandFrame& band = m_bands[index];
        const QRectF wider = span | QRectF(0, band.top, m_size.width(), band.bottom - band.top);
        // With a little to spare, as a zoom may have been chosen to fit exactly these.
        if (span.isNull() || wider.height() <= room + 0.01) {
            span = wider;
        }
    }
    return span;
}

Geometry Geometry::fitting(const Plan& plan, QSizeF room, bool paddingToScale) {
    constexpr std::size_t mostCells = 17;
    constexpr std::size_t mostBandsTried = 100;
    // A larger window is mostly a larger wall: it gets larger type before it gets more cells.
    // A program's picture goes by the width alone, as the cards under it come and go.
    const double comfortableZoom = plan.ofProgram() ? std::clamp(room.width() / 900, 0.86, 1.4)
                                                    : std::clamp(room.height() / 580, 1.1, 1.5);
    Geometry best(plan, {.paddingToScale = paddingToScale});
    if (plan.bands().size() > mostBandsTried) {
        return best;
    }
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
    if (!plan.ofProgram()) {
        grow(&Detail::rows);
    }
    return best;
}

} // namespace strideview
