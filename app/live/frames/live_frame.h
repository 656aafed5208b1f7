#pragma once

#include "app/live/frames/viewing.h"

#include <QImage>
#include <QList>
#include <QPointF>
#include <chrono>

namespace strideview {

/// What the next frame of one picture is to do and to bring back.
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

    Subject subject = Subject::Result;
    Viewing viewing{};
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

    Subject subject = Subject::Result;
    Family family = Family::Values;
    ElementType type = ElementType::Float32;
    bool ragged = false;
    /// Why there is no picture; empty if there is one.
    std::string obstacle{};
    /// In all slices: a difference's mismatches, or else the NaNs and infinities.
    FlawTally flaws{};
    /// After each row, if padding is to be shown.
    std::optional<std::size_t> paddingBytes{};
    /// The cells that the viewport takes in.
    CellSpan rows{};
    CellSpan columns{};
};

/// An image of the viewport's size, in the pixel format that LiveSession::paint() writes.
QImage blankImageOf(const Viewport& viewport);

/// The part of a frame that runs off the GUI thread: all but painting through interop.
LiveFrame computeFrame(LiveSession& session, const FrameRequest& request);

} // namespace strideview
