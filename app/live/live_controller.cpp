#include "app/live/live_controller.h"

namespace strideview {
namespace {

/// A frame goes on launching sweeps for this long, and leaves the rest of its period for painting.
constexpr std::chrono::milliseconds sweepBudget{12};

} // namespace

LiveController::LiveController(LiveCanvas& canvas, QObject* parent)
    : QObject(parent), m_pacer([this] { startBatch(); }) {
    connect(&m_worker, &BackgroundJob::failed, this, &LiveController::failed);
    addCanvas(Subject::Result, canvas);
}

void LiveController::addCanvas(Subject subject, LiveCanvas& canvas) {
    m_presenter.addCanvas(subject, canvas);
    connect(&canvas, &LiveCanvas::viewportChanged, this, [this] { requestFrame(true); });
    connect(&canvas, &LiveCanvas::hoverChanged, this, [this] { requestFrame(false); });
}

std::shared_ptr<LiveSession> LiveController::setSession(std::shared_ptr<LiveSession> session) {
    m_worker.cancel();
    m_pacer.cancel();
    std::swap(m_session, session);
    m_run.clear();
    m_presenter.forgetPath();
    m_pending = {};
    m_readings = {};
    m_charts.reset();
    if (m_session) {
        m_run.begin(m_session->valueSpan(), m_session->iteratesFreely());
        const Shape& shape = m_session->latest().placement().shape;
        m_presenter.setShape(shape);
        if (std::exchange(m_inputShape, shape) != shape) {
            select(std::nullopt);
            m_presenter.canvas(Subject::Result).fit();
        }
        requestFrame(true);
    }
    emit changed();
    return session;
}

void LiveController::setRunning(bool running) {
    if (!runnable() || running == (m_run.state() == LiveState::Running)) {
        return;
    }
    if (running) {
        m_run.play();
    } else {
        m_run.pause();
    }
    requestFrame(false);
    emit changed();
}

void LiveController::stepOnce() {
    if (runnable()) {
        m_run.step();
        requestFrame(true);
    }
}

void LiveController::reset() {
    if (m_session) {
        m_run.reset();
        requestFrame(true);
    }
}

void LiveController::interrupt() {
    if (m_session && m_worker.running()) {
        m_worker.cancel();
        requestFrame(true);
    }
    m_run.dropSteps();
    m_presenter.releaseTextures();
    setRunning(false);
}

void LiveController::setTolerance(double fraction) {
    m_run.setTolerance(fraction);
    emit changed();
}

void LiveController::setInteropWanted(bool wanted) {
    m_presenter.setInteropWanted(wanted);
    requestFrame(true);
}

void LiveController::turnTo(double degrees) {
    if (runnable()) {
        borrowSession([degrees](LiveSession& session) { session.setAngle(degrees); });
        m_run.dropSteps(); // the angles that the slider was dragged past need no launch
        stepOnce();
    }
}

void LiveController::setViewing(const Viewing& viewing) {
    m_viewing = viewing;
    m_presenter.link(viewing.shown);
    requestFrame(true);
}

void LiveController::select(std::optional<CellIndex> cell) {
    m_selected = cell;
    m_presenter.setSelected(cell);
    m_pending.charts = true;
    requestFrame(false);
}

void LiveController::seek(const FlawSearch& search) {
    m_pending.search = search;
    requestFrame(false);
}

void LiveController::borrowSession(std::function<void(LiveSession&)> task) {
    if (m_session) {
        m_pending.tasks.push_back(std::move(task));
        requestFrame(false);
    }
}

void LiveController::requestFrame(bool repaint) {
    m_pending.frame = true;
    m_pending.repaint = m_pending.repaint || repaint;
    if (m_session && idle()) {
        m_pacer.schedule();
    }
}

void LiveController::startBatch() {
    Pending pending = std::exchange(m_pending, {});
    BatchRequest request{.tasks = std::move(pending.tasks),
                         .frames = std::vector<FrameRequest>(m_viewing.shown.size()),
                         .selected = m_selected,
                         .seek = pending.search};
    FrameRequest& first = request.frames.front();
    m_run.plan(first);
    // Where viewing is slow, the sweeps get as long, so that viewing never takes most of the time.
    first.budget = std::max(sweepBudget, m_viewingTime);

    const bool repaint = pending.repaint || first.reset || first.launches > 0;
    request.charts = (pending.charts || repaint) && m_viewing.charts;
    for (std::size_t index = 0; index < request.frames.size(); ++index) {
        FrameRequest& frame = request.frames[index];
        frame.subject = m_viewing.shown[index];
        frame.viewing = m_viewing;
        m_presenter.canvas(frame.subject).describe(frame);
        frame.numbers = frame.numbers && repaint;
        frame.hostPixels = repaint && m_presenter.needsHostPixels(m_session->device());
    }
    m_worker.start(
        {},
        [session = m_session, request = std::move(request)](const Progress& progress) {
            return computeBatch(*session, request, progress);
        },
        [this, repaint](FrameBatch batch) { finishBatch(std::move(batch), repaint); });
}

void LiveController::finishBatch(FrameBatch batch, bool repainted) {
    m_run.record(batch.frames.front());
    const std::shared_ptr<const LaunchReport> failure = batch.frames.front().failedLaunch;
    m_readings = std::move(batch.readings);
    if (repainted || batch.charts) {
        m_charts = std::move(batch.charts);
        m_viewingTime = batch.viewingTime;
    }
    for (LiveFrame& frame : batch.frames) {
        if (repainted && !m_presenter.present(*m_session, std::move(frame))) {
            requestFrame(true);
        }
    }
    if (batch.found) {
        emit found(*batch.found);
    }
    if (m_pending.frame || m_run.wantsLaunches()) {
        requestFrame(false);
    }
    emit changed();
    if (failure) {
        emit launchFailed(*failure);
    }
}

} // namespace strideview
