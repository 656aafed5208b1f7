#include "app/steps/scene/geometry.h"

#include "app/steps/scene/figure_frame.h"
#include "app/steps/scene/names.h"
#include "app/steps/scene/scene_fonts.h"
#include "app/steps/scene/wording.h"

#include <algorithm>

namespace strideview {
namespace {

using namespace metrics;

constexpr double leastHeight = 100;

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

void moveBand(BandFrame& band, QPointF shift) {
    band.left += shift.x();
    for (double* y : {&band.top, &band.bottom, &band.titleTop, &band.rulerTop, &band.indexTop}) {
        *y += shift.y();
    }
    for (FigureFrame* frame : {&band.host, &band.device}) {
        frame->left += shift.x();
        frame->tableLeft += shift.x();
        frame->hostTableLeft += shift.x();
        frame->body.translate(shift);
        frame->footerTop += shift.y();
        frame->footerTopBelowOverrun += shift.y();
    }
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

Geometry::Geometry(const Plan& plan, Detail detail) : m_detail(std::move(detail)) {
    constexpr double hostLeft = margin + 6; // The arrows of pointer variables run down the margin.
    // A footer is cut to the width of its panel, so a panel is at least as wide as a usual footer.
    double leftWidth = m_detail.tight ? 170 : 300;
    double rightWidth = leftWidth;
    for (const Band& band : plan.bands()) {
        BandFrame& frame = m_bands.emplace_back();
        frame.variableWidth = addressWidth(plan) * (band.host || band.device ? 1 : 2);
        if (band.host) {
            frame.host = frameOf(plan, *band.host, m_detail);
        }
        if (band.device) {
            frame.device = frameOf(plan, *band.device, m_detail);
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
    m_size = {deviceLeft + rightWidth + margin, std::max(top, leastHeight)};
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

Geometry Geometry::inPages(std::size_t pages) const {
    const auto pagesNeeded = [this](double height) {
        std::size_t needed = 1;
        double pageTop = 0;
        for (const BandFrame& band : m_bands) {
            if (band.top > pageTop && band.bottom - pageTop > height) {
                pageTop = band.top;
                ++needed;
            }
        }
        return needed;
    };
    double tooLow = 0;
    double height = m_size.height();
    while (height - tooLow > 1) {
        const double middle = (tooLow + height) / 2;
        (pagesNeeded(middle) <= pages ? height : tooLow) = middle;
    }

    Geometry paged = *this;
    QPointF shift;
    double lowest = leastHeight;
    for (BandFrame& band : paged.m_bands) {
        if (band.top + shift.y() > 0 && band.bottom + shift.y() > height) {
            shift = {shift.x() + m_size.width(), -band.top};
            ++paged.m_pages;
        }
        moveBand(band, shift);
        lowest = std::max(lowest, band.bottom);
    }
    paged.m_size = {shift.x() + m_size.width(), lowest};
    return paged;
}

} // namespace strideview
