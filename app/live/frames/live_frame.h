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
    /// The kernel is launched this many times, or fewer if `budget` runs out or the change per cell
    /// falls within `tolerance`.
    std::size_t launches = 0;
    std::chrono::milliseconds budget{};
    double tolerance = 0;

    Viewport viewport;
    /// Whether to paint the picture and copy its pixels to the host. Interop needs neither.
    bool hostPixels = false;
    /// Whether to fetch the values of all visible cells.
    bool numbers = false;
    std::optional<CellIndex> hovered;

    Subject subject = Subject::Result;
    Viewing viewing{};
};

struct LiveFrame {
    Viewport viewport;
    /// The shape of the matrix that is shown. After `transpose` it is not the input's.
    Shape shape;
    std::size_t launches = 0;
    /// A point for each sweep of this frame: x is the sweep's number, and y its mean change per
    /// cell.
    QList<QPointF> residuals;
    QImage pixels;
    std::chrono::milliseconds paintTime{};
    std::optional<CellWindow> numbers;
    /// In place of `numbers` for a picture in colour: those of red, green and blue.
    std::vector<CellWindow> channelNumbers{};
    std::optional<CellWindow> hovered;
    /// A launch of a user's own kernel that had an error, after which no more were made.
    std::shared_ptr<const LaunchReport> failedLaunch{};
    /// Whether it could be shown in colour.
    bool hasChannels = false;

    Subject subject = Subject::Result;
    ColourFamily family = ColourFamily::Values;
    ElementType type = ElementType::Float32;
    bool ragged = false;
    /// Says why there is no picture, and is empty if there is one.
    std::string obstacle{};
    /// Counts the mismatches of a difference, or the NaNs and infinities of any other subject, over
    /// all slices.
    FlawTally flaws{};
    /// The padding after each row. It is set only if the user has asked to see padding.
    std::optional<std::size_t> paddingBytes{};
    /// The rows and columns that are visible in the viewport.
    CellSpan rows{};
    CellSpan columns{};
};

/// An image of the viewport's size, in the pixel format that LiveSession::paint() writes.
QImage blankImageOf(const Viewport& viewport);

/// Does all the work of a frame that can be done off the GUI thread, which is all but painting
/// through interop.
LiveFrame computeFrame(LiveSession& session, const FrameRequest& request,
                       const Progress& progress = {});

} // namespace strideview
