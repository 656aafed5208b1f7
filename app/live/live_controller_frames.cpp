// The part of LiveController that asks for frames and shows them.

#include "app/live/gl_surface.h"
#include "app/live/live_controller.h"
#include "app/look/widgets.h"
#include "core/base/error.h"

namespace strideview {

using namespace std::chrono_literals;

namespace {

constexpr std::chrono::milliseconds framePeriod = 16ms;
constexpr std::chrono::milliseconds sweepBudget = 12ms;

} // namespace

void LiveController::requestFrame(bool repaint) {
    m_frameDue = true;
    m_repaintDue = m_repaintDue || repaint;
    if (m_session && idle()) {
        m_pacer.start(
            std::max(0ms, framePeriod - std::chrono::milliseconds(m_sinceFrame.elapsed())));
    }
}

std::size_t LiveController::takeLaunches(bool afterReset) {
    if (m_state == LiveState::Running) {
        const std::size_t done = afterReset ? 0 : m_launches;
        const std::size_t left = defaultSweepCap - std::min(done, defaultSweepCap - 1);
        return m_fullSpeed ? left : std::min(1 + done / 40, left);
    }
    if (m_stepsDue == 0) {
        return 0;
    }
    --m_stepsDue;
    return 1;
}

void LiveController::startFrame() {
    m_sinceFrame.restart();
    const bool reset = std::exchange(m_resetDue, false);
    const std::size_t launches = takeLaunches(reset);
    const bool repaint = std::exchange(m_repaintDue, false) || reset || launches > 0;
    m_frameDue = false;
    RoundRequest round{.errands = std::exchange(m_errands, {}),
                       .frames = {},
                       .selected = m_selected,
                       .seek = std::exchange(m_seekDue, {}),
                       .charts =
                           (std::exchange(m_chartsDue, false) || repaint) && m_viewing.charts};
    for (const Subject subject : m_viewing.shown) {
        FrameRequest& request = round.frames.emplace_back();
        request.subject = subject;
        request.viewing = m_viewing;
        m_canvases.at(subject)->describe(request);
        request.numbers = request.numbers && repaint;
        request.hostPixels =
            repaint && (m_session->device().simulated || !interopObstacle().isEmpty());
    }
    FrameRequest& first = round.frames.front();
    first.reset = reset;
    first.launches = launches;
    first.tolerance = tolerance();
    // Slow viewing gets as long a run of sweeps, so that it never takes most of the time.
    first.budget = std::max(sweepBudget, m_viewingTime);
    m_worker.start(
        {},
        [session = m_session, round = std::move(round)](const Progress&) {
            return computeRound(*session, round);
        },
        [this, repaint](Round done) { finishFrame(std::move(done), repaint); });
}

void LiveController::finishFrame(Round round, bool repainted) {
    record(round.frames.front());
    m_readings = std::move(round.readings);
    if (repainted || round.charts) {
        m_charts = std::move(round.charts);
        m_viewingTime = round.viewingTime;
    }
    m_hoverText.clear();
    m_hoveredValue.clear();
    for (LiveFrame& frame : round.frames) {
        describeHover(frame);
        if (repainted) {
            show(std::move(frame));
        }
    }
    if (round.found) {
        emit found(*round.found);
    }
    if (m_frameDue || m_stepsDue > 0 || m_state == LiveState::Running) {
        requestFrame(false);
    }
    emit changed();
}

void LiveController::describeHover(const LiveFrame& frame) {
    if (const auto& cell = frame.hovered) {
        m_hoveredValue = qtText(cell->exactText(0, 0));
        m_hoverText = qtText(frame.shape.subscripts(cell->first)) + " = " + m_hoveredValue;
    }
}

void LiveController::show(LiveFrame frame) {
    LiveCanvas& canvas = *m_canvases.at(frame.subject);
    if (!frame.pixels.isNull()) {
        m_path = m_session->device().simulated ? PaintPath::Cpu : PaintPath::ThroughHost;
    } else if (frame.obstacle.empty()) {
        GlSurface* surface = canvas.glSurface();
        if (surface != nullptr && !surface->isValid()) {
            return; // it has yet to be shown, and will ask for a frame when it has a context
        }
        try {
            if (surface == nullptr) {
                throw Error("OpenGL is not available on this display");
            }
            const PaintJob job = m_session->paintJob(frame.viewport, frame.subject);
            surface->paintOnDevice(job.matrix.type, job.matrix.view, job.viewport);
            m_path = PaintPath::Interop;
        } catch (const Error& error) {
            m_interopFailure = error.what();
            requestFrame(true);
            return;
        }
    }
    canvas.present(std::move(frame));
}

} // namespace strideview
