#include "app/live/frames/live_round.h"

namespace strideview {
namespace {

/// About a chart's width in pixels.
constexpr std::size_t profilePoints = 320;

std::optional<CellIndex> find(LiveSession& session, const Seek& seek, const Tolerance& tolerance,
                              const std::optional<CellIndex>& selected) {
    if (!session.obstacleTo(seek.subject).empty()) {
        return std::nullopt;
    }
    const Shape& shape = session.matrixOf(seek.subject).placement().shape;
    const bool onward =
        seek.jump == Jump::Next && selected && session.holds(seek.subject, *selected);
    const FlawTally flaws = session.survey().flaws(
        seek.subject, {tolerance, onward ? shape.elementAt(*selected) + 1 : 0});
    if (flaws.count == 0) {
        return std::nullopt;
    }
    if (seek.jump == Jump::Worst) {
        return shape.cellAt(flaws.worst);
    }
    return shape.cellAt(flaws.next != noCell ? flaws.next : flaws.first);
}

Readings read(LiveSession& session, const Viewing& viewing,
              const std::optional<CellIndex>& selected) {
    Readings readings;
    for (const Subject subject : allSubjects) {
        // Before the first launch the result is the input, and says nothing new.
        const bool repeats =
            session.launches() == 0 &&
            (subject == Subject::Result || (subject == Subject::Difference && !viewing.compares()));
        if (selected && !repeats && session.holds(subject, *selected)) {
            readings.selected[subject] = session.read(*selected, 1, 1, subject).exactText(0, 0);
        }
    }
    if (viewing.compares()) {
        readings.obstacleToComparing = session.obstacleTo(Subject::Difference);
        if (readings.obstacleToComparing.empty()) {
            readings.mismatches = session.survey().flaws(Subject::Difference, {viewing.tolerance});
            const Placement& result = session.latest().placement();
            readings.cellsCompared = result.rowStart(result.shape.totalRows());
        }
    }
    return readings;
}

ChartData chart(LiveSession& session, const LiveFrame& frame,
                const std::optional<CellIndex>& selected) {
    const Viewport& viewport = frame.viewport;
    const std::size_t middle =
        std::min((frame.rows.begin + frame.rows.end) / 2, frame.shape.rows - 1);
    const std::size_t row = selected && selected->row < frame.shape.rows ? selected->row : middle;
    LiveSurvey& survey = session.survey();
    // Until the first launch the result is the input, and is called so.
    const bool unrun = frame.subject == Subject::Result && frame.launches == 0;
    return {unrun ? Subject::Input : frame.subject,
            viewport,
            survey.histogram(frame.subject, viewport.slice, viewport.part, viewport.scale()),
            row,
            frame.columns,
            survey.profile(frame.subject, {viewport.slice, row, frame.columns.begin},
                           frame.columns.end - frame.columns.begin, viewport.part, profilePoints)};
}

} // namespace

Round computeRound(LiveSession& session, const RoundRequest& request) {
    using Clock = std::chrono::steady_clock;
    for (const auto& errand : request.errands) {
        errand(session);
    }
    const Viewing& viewing = request.frames.front().viewing;
    session.setReference(viewing.reference);
    Round round;
    for (const FrameRequest& frame : request.frames) {
        round.frames.push_back(computeFrame(session, frame));
        round.viewingTime += round.frames.back().paintTime;
    }
    const Clock::time_point start = Clock::now();
    if (request.seek) {
        round.found = find(session, *request.seek, viewing.tolerance, request.selected);
    }
    round.readings = read(session, viewing, request.selected);
    for (const LiveFrame& frame : round.frames) {
        if (request.charts && frame.subject == viewing.active && frame.obstacle.empty()) {
            round.charts = chart(session, frame, request.selected);
        }
    }
    round.viewingTime +=
        std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - start);
    return round;
}

} // namespace strideview
