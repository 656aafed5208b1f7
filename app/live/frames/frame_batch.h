#pragma once

#include "app/live/frames/live_frame.h"

#include <functional>
#include <map>

namespace strideview {

enum class Jump : std::uint8_t { First, Next, Worst };

/// A search for one of a subject's flaws, as in LiveFrame.
struct Seek {
    Subject subject;
    Jump jump;
};

/// One turn of the worker thread: a frame for each picture on show, and the figures around them.
struct RoundRequest {
    /// Done first. They must not throw.
    std::vector<std::function<void(LiveSession&)>> errands;
    /// Never empty. The first one does the launches.
    std::vector<FrameRequest> frames;
    std::optional<CellIndex> selected;
    std::optional<Seek> seek;
    bool charts = false;
};

/// The charts' numbers, for the active picture's slice.
struct ChartData {
    Subject subject;
    Viewport viewport;
    HistogramTally histogram;
    std::size_t row;
    CellSpan columns;
    /// Even shares of those columns.
    std::vector<RangeTally> profile;
};

struct Readings {
    /// The selected cell, as text that reads back exactly, in each subject that has it.
    std::map<Subject, std::string> selected;
    /// Nothing unless they are asked for and can be counted.
    std::optional<FlawTally> mismatches;
    std::size_t cellsCompared = 0;
    std::string obstacleToComparing;
};

struct Round {
    std::vector<LiveFrame> frames;
    Readings readings;
    std::optional<ChartData> charts;
    std::optional<CellIndex> found;
    /// All but the launches.
    std::chrono::milliseconds viewingTime{};
};

Round computeRound(LiveSession& session, const RoundRequest& request);

} // namespace strideview
