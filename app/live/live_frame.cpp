#include "app/live/live_frame.h"

#include <cmath>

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

} // namespace

LiveFrame computeFrame(LiveSession& session, const FrameRequest& request) {
    LiveFrame frame;
    if (request.reset) {
        session.reset();
    }
    launch(session, request, frame);
    frame.launches = session.launches();
    frame.shape = session.latest().placement().shape;
    frame.viewport = request.viewport;
    frame.viewport.slice = std::min(frame.viewport.slice, frame.shape.slices - 1);
    frame.viewport.low = session.range().low;
    frame.viewport.high = session.range().high;
    const Viewport& viewport = frame.viewport;

    if (request.hostPixels) {
        const Clock::time_point start = Clock::now();
        frame.pixels = session.paint(viewport);
        frame.paintTime =
            std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - start);
    }
    const CellSpan rows =
        visibleCells(viewport.height, viewport.top, viewport.cellsPerPixel, frame.shape.rows);
    const CellSpan columns =
        visibleCells(viewport.width, viewport.left, viewport.cellsPerPixel, frame.shape.columns);
    if (request.numbers && rows.begin < rows.end && columns.begin < columns.end) {
        frame.numbers = session.read({viewport.slice, rows.begin, columns.begin},
                                     rows.end - rows.begin, columns.end - columns.begin);
    }
    if (const auto& cell = request.hovered;
        cell && cell->row < frame.shape.rows && cell->column < frame.shape.columns) {
        frame.hovered = session.read({viewport.slice, cell->row, cell->column}, 1, 1);
    }
    return frame;
}

} // namespace strideview
