#include "app/live/frames/live_frame.h"

#include <cmath>
#include <numbers>

namespace strideview {
namespace {

using Clock = std::chrono::steady_clock;

void launch(LiveSession& session, const FrameRequest& request, LiveFrame& frame) {
    const Clock::time_point deadline = Clock::now() + request.budget;
    for (std::size_t done = 0; done < request.launches && (done == 0 || Clock::now() < deadline);
         ++done) {
        const std::optional<double> change = session.advance();
        if (!change) {
            return;
        }
        frame.residuals.append({static_cast<double>(session.launches()), *change});
        if (*change <= request.tolerance || !std::isfinite(*change)) {
            return;
        }
    }
}

CellSpan visibleCells(int pixels, double origin, double cellsPerPixel, std::size_t cells) {
    return {cellsOfPixel(0, origin, cellsPerPixel, cells).begin,
            cellsOfPixel(pixels - 1, origin, cellsPerPixel, cells).end};
}

ColourFamily familyOf(const LiveSession& session, Subject subject) {
    if (subject == Subject::Difference) {
        return ColourFamily::Difference;
    }
    const bool transformed = session.kernel() == Kernel::Fft && session.launches() > 0;
    return transformed && subject != Subject::Input ? ColourFamily::Spectrum : ColourFamily::Values;
}

/// An automatic colour range covers all shown pictures of the frame's family. For plain values it
/// also covers the input, so that colours keep their meaning while a kernel runs.
void chooseColours(LiveSession& session, const Viewing& viewing, LiveFrame& frame) {
    RangeTally range;
    for (const Subject subject : allSubjects) {
        const bool counts =
            subject == frame.subject || subject == Subject::Input || viewing.shows(subject);
        if (counts && familyOf(session, subject) == frame.family &&
            session.obstacleTo(subject).empty()) {
            range.merge(session.survey().range(subject, frame.viewport.slice, viewing.part));
        }
    }
    const Colouring& look = viewing.looks.at(static_cast<std::size_t>(frame.family));
    ScaleChoice choice = look.scaleChoice();
    if (viewing.part == ComplexPart::Phase && isComplex(frame.type)) {
        range.merge({-std::numbers::pi, std::numbers::pi});
        choice.logarithmic = false;
    }
    const Scale scale = scaleFor(range, choice);
    frame.viewport.low = scale.low;
    frame.viewport.high = scale.high;
    frame.viewport.knee = scale.knee;
    frame.viewport.map = look.map;
    frame.viewport.part = viewing.part;
}

void fetchCells(const LiveSession& session, const FrameRequest& request, LiveFrame& frame) {
    const Viewport& viewport = frame.viewport;
    const CellSpan rows = frame.rows =
        visibleCells(viewport.height, viewport.top, viewport.rowsPerPixel(), frame.shape.rows);
    const CellSpan columns = frame.columns =
        visibleCells(viewport.width, viewport.left, viewport.cellsPerPixel, frame.shape.columns);
    if (request.numbers && rows.begin < rows.end && columns.begin < columns.end) {
        frame.numbers =
            session.read({viewport.slice, rows.begin, columns.begin}, rows.end - rows.begin,
                         columns.end - columns.begin, frame.subject);
    }
    if (const auto& at = request.hovered) {
        if (const CellIndex cell{viewport.slice, at->row, at->column};
            session.holds(frame.subject, cell)) {
            frame.hovered = session.read(cell, 1, 1, frame.subject);
        }
    }
}

} // namespace

QImage blankImageOf(const Viewport& viewport) {
    QImage image(viewport.width, viewport.height, QImage::Format_RGBX8888);
    if (image.isNull()) {
        throw std::bad_alloc();
    }
    return image;
}

LiveFrame computeFrame(LiveSession& session, const FrameRequest& request) {
    LiveFrame frame;
    if (request.reset) {
        session.reset();
    }
    launch(session, request, frame);
    const Clock::time_point start = Clock::now();
    const Subject subject = frame.subject = request.subject;
    frame.launches = session.launches();
    frame.family = familyOf(session, subject);
    const Placement& placement = session.matrixOf(subject).placement();
    frame.shape = placement.shape;
    frame.viewport = request.viewport;
    frame.viewport.slice = std::min(frame.viewport.slice, frame.shape.slices - 1);
    frame.obstacle = session.obstacleTo(subject);
    if (!frame.obstacle.empty()) {
        return frame;
    }
    frame.type = session.typeOf(subject);
    frame.ragged = placement.isRagged();
    // Only the input and the result are stored in the chosen layout, so only they have its padding.
    if (request.viewing.padding && (subject == Subject::Input || subject == Subject::Result)) {
        frame.paddingBytes = isPitched(placement.layout)
                                 ? session.matrixOf(subject).view().pitchBytes -
                                       frame.shape.columns * elementBytes(frame.type)
                                 : 0;
    }
    chooseColours(session, request.viewing, frame);
    frame.flaws = session.survey().flaws(subject, {request.viewing.tolerance});
    if (request.hostPixels) {
        frame.pixels = blankImageOf(frame.viewport);
        session.paint(frame.viewport, subject, frame.pixels.bits());
    }
    fetchCells(session, request, frame);
    frame.paintTime = std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - start);
    return frame;
}

} // namespace strideview
