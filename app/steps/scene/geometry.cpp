#include "app/steps/scene/geometry.h"

#include "app/steps/scene/figure_frame.h"
#include "app/steps/scene/names.h"
#include "app/steps/scene/scene_fonts.h"
#include "app/steps/scene/wording.h"

#include <algorithm>

namespace strideview {
namespace {

using namespace metrics;

/// Returns the width of the widest pointer variable with its label. A line may hold thousands of
/// variables, so only its first and its last are measured.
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

/// Returns the width that a band needs in the host panel: for its host figure and, at the far
/// right, for the host's table of device addresses.
double hostWidth(const Plan& plan, const Band& band, const BandFrame& frame) {
    const double width = std::max(frame.host.width,
                                  pointersWidth(plan, band.leftPointers, frame.variableWidth) +
                                      pointersWidth(plan, band.rightPointers, frame.variableWidth));
    if (!band.device || band.device->hostTable == noBlock) {
        return width;
    }
    const auto titleWidth = [&](BlockId block) {
        return widthOf(titleOf(plan, block), TextLook::Title);
    };
    const double hostTitle = band.host ? titleWidth(band.host->titled()) : 0;
    const double table = frame.device.labelWidth + frame.device.slotWidth;
    return std::max({width, frame.host.gridWidth + margin + table,
                     hostTitle + margin + titleWidth(band.device->hostTable)});
}

void moveFrame(FigureFrame& frame, double left, double room) {
    frame.left = left;
    frame.room = room;
    frame.tableLeft += left;
    frame.body.translate(left, 0);
}

/// Sets the vertical places of a band's parts, from `top` down.
void stackBand(const Band& band, BandFrame& frame, double top) {
    const auto rows = [](std::size_t count) { return static_cast<double>(count) * cellHeight; };
    bool ruled = false;
    double above = 0;
    for (const Figure* figure : band.figures()) {
        ruled = ruled || figure->paddingBytes() > 0;
        above = std::max(above, rows(figure->overrunRoom.rowsAbove));
    }
    const auto lines =
        static_cast<double>(std::max(band.leftPointers.size(), band.rightPointers.size()));
    frame.top = top;
    frame.titleTop = top + 4 + (band.heading.empty() ? 2 : lineHeight) + lines * pointerLineHeight;
    frame.rulerTop = frame.titleTop + lineHeight + 2;
    frame.indexTop = frame.rulerTop + (ruled ? rulerHeight : 0) + 1;
    const double bodyTop =
        frame.indexTop + (frame.host.indexed || frame.device.indexed ? indexHeight : 0) + 1 + above;
    frame.host.body.moveTop(bodyTop);
    frame.device.body.moveTop(bodyTop);
    // The host's table of device addresses is as tall as the device figure, and the host's footer
    // may run under it.
    const bool hostApart = !band.device || band.device->hostTable == noBlock;
    const auto placeFooters = [&](double FigureFrame::* footer, bool withOverruns) {
        const auto endOf = [&](const std::optional<Figure>& figure, const FigureFrame& own) {
            return own.body.bottom() +
                   (figure && withOverruns ? rows(figure->overrunRoom.rowsBelow) : 0) + 4;
        };
        const double hostEnd = endOf(band.host, frame.host);
        const double deviceEnd = endOf(band.device, frame.device);
        frame.host.*footer = hostApart ? hostEnd : std::max(hostEnd, deviceEnd);
        frame.device.*footer = deviceEnd;
    };
    placeFooters(&FigureFrame::footerTop, false);
    placeFooters(&FigureFrame::footerTopBelowOverrun, true);
    const double lowest =
        std::max(frame.host.footerTopBelowOverrun, frame.device.footerTopBelowOverrun);
    frame.bottom = band.host || band.device ? lowest + 2 * lineHeight + 3 : frame.titleTop + 4;
}

} // namespace

Geometry::Geometry(const Plan& plan, Detail detail) : m_detail(detail) {
    constexpr double hostLeft = margin + 6; // The arrows of pointer variables run down the margin.
    // A footer is cut to the width of its panel, so a panel is at least as wide as a usual footer.
    double leftWidth = 300;
    double rightWidth = leftWidth;
    for (const Band& band : plan.bands()) {
        BandFrame& frame = m_bands.emplace_back();
        frame.variableWidth = addressWidth(plan) * (band.host || band.device ? 1 : 2);
        if (band.host) {
            frame.host = frameOf(plan, *band.host, detail);
        }
        if (band.device) {
            frame.device = frameOf(plan, *band.device, detail);
            rightWidth = std::max(rightWidth, frame.device.width);
        }
        leftWidth = std::max(leftWidth, hostWidth(plan, band, frame));
    }
    m_divide = hostLeft + leftWidth + margin + gutter / 2;
    const double deviceLeft = m_divide + gutter / 2 + margin;

    double top = 0;
    for (std::size_t index = 0; index < m_bands.size(); ++index) {
        BandFrame& frame = m_bands[index];
        moveFrame(frame.host, hostLeft, leftWidth);
        moveFrame(frame.device, deviceLeft, rightWidth);
        frame.device.hostTableLeft = hostLeft + leftWidth - frame.device.slotWidth;
        stackBand(plan.bands()[index], frame, top);
        top = frame.bottom;
    }
    m_size = {deviceLeft + rightWidth + margin, std::max(top, 100.0)};
}

QRectF Geometry::spanOf(const std::vector<std::size_t>& bands, double room) const {
    QRectF span;
    for (const std::size_t index : bands) {
        const BandFrame& band = m_bands[index];
        const QRectF wider = span | QRectF(0, band.top, m_size.width(), band.bottom - band.top);
        // The tolerance covers rounding, as the zoom may have been chosen to fit exactly these
        // bands.
        if (span.isNull() || wider.height() <= room + 0.01) {
            span = wider;
        }
    }
    return span;
}

Geometry Geometry::fitting(const Plan& plan, QSizeF room, FitTo fit, bool paddingToScale) {
    constexpr std::size_t mostCells = 17;
    constexpr std::size_t mostBandsTried = 100;
    // A large window is often on a projector, so it gets larger type before it gets more cells.
    const double comfortableZoom = fit == FitTo::Width ? std::clamp(room.width() / 900, 0.86, 1.4)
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
    if (fit == FitTo::WidthAndHeight) {
        grow(&Detail::rows);
    }
    return best;
}

} // namespace strideview
