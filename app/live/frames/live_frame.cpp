#include "app/live/frames/live_frame.h"

#include "app/jobs/own_kernel/own_run.h"

#include <cmath>
#include <numbers>

namespace strideview {
namespace {

using Clock = std::chrono::steady_clock;

/// Returns whether another launch may follow.
bool launchOwn(LiveSession& session, LiveFrame& frame, const Progress& progress) {
    LaunchReport report = session.advanceOwn(progress);
    if (!report.hasResult || report.hasErrors()) {
        frame.failedLaunch = std::make_shared<const LaunchReport>(std::move(report));
    }
    return !frame.failedLaunch && session.iteratesFreely();
}

void launch(LiveSession& session, const FrameRequest& request, LiveFrame& frame,
            const Progress& progress) {
    const Clock::time_point deadline = Clock::now() + request.budget;
    for (std::size_t done = 0; done < request.launches && (done == 0 || Clock::now() < deadline);
         ++done) {
        if (session.ownRun() != nullptr) {
            if (launchOwn(session, frame, progress)) {
                continue;
            }
            return;
        }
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

/// Pictures hold 0 to 1, 0 to 255 or 0 to 65,535, whatever their brightest pixel is.
RangeTally pictureRangeOf(LiveSession& session, const LiveFrame& frame) {
    RangeTally range;
    for (std::size_t channel = 0; channel < 3; ++channel) {
        range.merge(session.survey().range(frame.subject, channel, ComplexPart::Real));
    }
    const bool fractions = kindOf(frame.type) == 'f' && range.high <= 1;
    range.merge({0, fractions ? 1.0 : frame.type == ElementType::UInt16 ? 0 : 255});
    return range;
}

/// An automatic colour range covers all shown pictures of the frame's family. For plain values it
/// also covers the input, so that colours keep their meaning while a kernel runs.
RangeTally familyRangeOf(LiveSession& session, const Viewing& viewing, const LiveFrame& frame) {
    // A user's kernel may make something else altogether of its input, such as a histogram.
    const bool likeInput = session.ownRun() == nullptr || session.iteratesFreely();
    RangeTally range;
    for (const Subject subject : allSubjects) {
        const bool counts = subject == frame.subject || viewing.shows(subject) ||
                            (subject == Subject::Input && likeInput);
        if (!counts || familyOf(session, subject) != frame.family ||
            !session.obstacleTo(subject).empty()) {
            continue;
        }
        const std::size_t first = frame.viewport.inColour ? 0 : frame.viewport.slice;
        const std::size_t end = frame.viewport.inColour ? frame.shape.slices : first + 1;
        for (std::size_t slice = first; slice < end; ++slice) {
            range.merge(session.survey().range(subject, slice, viewing.part));
        }
    }
    return range;
}

void chooseColours(LiveSession& session, const Viewing& viewing, LiveFrame& frame) {
    frame.hasChannels = session.isColour(frame.subject);
    frame.viewport.inColour = frame.hasChannels && viewing.inColour;
    const bool mixes = frame.viewport.inColour && frame.subject != Subject::Difference;
    RangeTally range =
        mixes ? pictureRangeOf(session, frame) : familyRangeOf(session, viewing, frame);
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
    frame.viewport.map = mixes ? ColourMap::Grey : look.map;
    frame.viewport.part = viewing.part;
}

void fetchCells(const LiveSession& session, const FrameRequest& request, LiveFrame& frame) {
    const Viewport& viewport = frame.viewport;
    const CellSpan rows = frame.rows =
        visibleCells(viewport.height, viewport.top, viewport.rowsPerPixel(), frame.shape.rows);
    const CellSpan columns = frame.columns =
        visibleCells(viewport.width, viewport.left, viewport.cellsPerPixel, frame.shape.columns);
    if (request.numbers && rows.begin < rows.end && columns.begin < columns.end) {
        const auto read = [&](std::size_t slice) {
            return session.read({slice, rows.begin, columns.begin}, rows.end - rows.begin,
                                columns.end - columns.begin, frame.subject);
        };
        if (viewport.inColour) {
            for (std::size_t channel = 0; channel < 3; ++channel) {
                frame.channelNumbers.push_back(read(channel));
            }
        } else {
            frame.numbers = read(viewport.slice);
        }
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

LiveFrame computeFrame(LiveSession& session, const FrameRequest& request,
                       const Progress& progress) {
    LiveFrame frame;
    if (request.reset) {
        session.reset();
    }
    launch(session, request, frame, progress);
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
