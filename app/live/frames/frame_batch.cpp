#include "app/live/frames/frame_batch.h"

namespace strideview {
namespace {

/// The row profile has about as many points as its chart is wide in pixels.
constexpr std::size_t profilePoints = 320;

std::optional<CellIndex> findFlaw(LiveSession& session, const FlawSearch& seek,
                                  const Tolerance& tolerance,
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

Readings readingsOf(LiveSession& session, const Viewing& viewing,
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
            readings.shapeCompared = result.shape;
            readings.cellsCompared = result.rowStart(result.shape.totalRows());
        }
    }
    return readings;
}

ChartData chartDataOf(LiveSession& session, const LiveFrame& frame,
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

FrameBatch computeBatch(LiveSession& session, const BatchRequest& request,
                        const Progress& progress) {
    for (const auto& task : request.tasks) {
        task(session);
    }
    const Viewing& viewing = request.frames.front().viewing;
    session.setReference(viewing.reference);
    FrameBatch batch;
    for (const FrameRequest& frame : request.frames) {
        batch.frames.push_back(computeFrame(session, frame, progress));
        batch.viewingTime += batch.frames.back().paintTime;
    }
    const auto start = std::chrono::steady_clock::now();
    if (request.seek) {
        batch.found = findFlaw(session, *request.seek, viewing.tolerance, request.selected);
    }
    batch.readings = readingsOf(session, viewing, request.selected);
    for (const LiveFrame& frame : batch.frames) {
        if (const auto& cell = frame.hovered) {
            batch.readings.hoveredValue = cell->exactText(0, 0);
            batch.readings.hoverText =
                frame.shape.subscripts(cell->first) + " = " + batch.readings.hoveredValue;
        }
        if (request.charts && frame.subject == viewing.active && frame.obstacle.empty()) {
            batch.charts = chartDataOf(session, frame, request.selected);
        }
    }
    batch.viewingTime += std::chrono::duration_cast<std::chrono::milliseconds>(
        std::chrono::steady_clock::now() - start);
    return batch;
}

} // namespace strideview
