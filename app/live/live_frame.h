#pragma once

#include "app/jobs/live_session.h"

#include <QList>
#include <QPointF>
#include <chrono>

namespace strideview {

/// What the next frame is to do and to bring back.
struct FrameRequest {
    bool reset = false;
    /// At most this many launches; fewer once `budget` is used or the change is within `tolerance`.
    std::size_t launches = 0;
    std::chrono::milliseconds budget{};
    double tolerance = 0;

    Viewport viewport;
    /// Paint, and copy the pixels to the host.
    bool hostPixels = false;
    /// Fetch the values of all visible cells.
    bool numbers = false;
    std::optional<CellIndex> hovered;
};

struct LiveFrame {
    Viewport viewport;
    /// Of the matrix shown: `transpose` changes it.
    Shape shape;
    std::size_t launches = 0;
    /// Of this frame's sweeps: the sweep's number, and its mean change per cell.
    QList<QPointF> residuals;
    QImage pixels;
    std::chrono::milliseconds paintTime{};
    std::optional<CellWindow> numbers;
    std::optional<CellWindow> hovered;
};

/// The part of a frame that runs off the GUI thread: all but painting through interop.
LiveFrame computeFrame(LiveSession& session, const FrameRequest& request);

} // namespace strideview
