#pragma once

#include "app/live/frames/live_frame.h"

#include <functional>
#include <map>

namespace strideview {

/// Which flaw a search goes to. `Next` counts from the selected cell, and wraps round.
enum class Jump : std::uint8_t { First, Next, Worst };

/// A search for a flaw, which is a mismatch in the difference, and a NaN or an infinity in any
/// other subject.
struct FlawSearch {
    Subject subject;
    Jump jump;
};

/// What the worker thread is to do in one go: a frame for each picture that is shown, and the
/// numbers that are shown around them.
struct BatchRequest {
    /// These run before the frames are computed. They must not throw.
    std::vector<std::function<void(LiveSession&)>> tasks{};
    /// There is at least one. Only the first launches the kernel.
    std::vector<FrameRequest> frames{};
    std::optional<CellIndex> selected{};
    std::optional<FlawSearch> seek{};
    bool charts = false;
};

/// The numbers that the charts plot, for the slice that the active picture shows.
struct ChartData {
    Subject subject;
    Viewport viewport;
    HistogramTally histogram;
    std::size_t row;
    CellSpan columns;
    /// The range of the values in each of some equal parts of `columns`, along `row`.
    std::vector<RangeTally> profile;
};

/// The values that are shown as text beside the pictures.
struct Readings {
    /// The selected cell's value in each subject that has that cell, as text that reads back
    /// exactly.
    std::map<Subject, std::string> selected;
    /// The value of the cell under the pointer, and the same after its subscripts: "[1][2] = 5".
    /// Both are empty if the pointer is not on a cell.
    std::string hoveredValue;
    std::string hoverText;
    /// This is empty unless a comparison is asked for and can be made.
    std::optional<FlawTally> mismatches;
    std::size_t cellsCompared = 0;
    Shape shapeCompared{};
    std::string obstacleToComparing;
};

/// The answer to a BatchRequest.
struct FrameBatch {
    std::vector<LiveFrame> frames;
    Readings readings;
    std::optional<ChartData> charts;
    /// Where the search for a flaw has led.
    std::optional<CellIndex> found;
    /// How long the batch took, apart from the kernel's launches.
    std::chrono::milliseconds viewingTime{};
};

FrameBatch computeBatch(LiveSession& session, const BatchRequest& request,
                        const Progress& progress = {});

} // namespace strideview
