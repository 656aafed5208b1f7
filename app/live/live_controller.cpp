#include "app/live/live_controller.h"

#include "app/live/gl_surface.h"
#include "app/look/widgets.h"
#include "core/base/error.h"
#include "core/matrix/element.h"

#include <cmath>

namespace strideview {

using namespace std::chrono_literals;

namespace {

constexpr std::chrono::milliseconds framePeriod = 16ms;
constexpr std::chrono::milliseconds sweepBudget = 12ms;

} // namespace

LiveController::LiveController(LiveCanvas& canvas, QObject* parent)
    : QObject(parent), m_canvas(canvas) {
    m_sinceFrame.start();
    m_sinceRates.start();
    m_pacer.setSingleShot(true);
    m_pacer.setTimerType(Qt::PreciseTimer);
    connect(&m_pacer, &QTimer::timeout, this, &LiveController::startFrame);
    connect(&canvas, &LiveCanvas::viewportChanged, this, [this] { requestFrame(true); });
    connect(&canvas, &LiveCanvas::hoverChanged, this, [this] { requestFrame(false); });
    connect(&m_worker, &BackgroundJob::failed, this, &LiveController::failed);
}

std::shared_ptr<LiveSession> LiveController::setSession(std::shared_ptr<LiveSession> session) {
    m_worker.cancel();
    m_pacer.stop();
    std::swap(m_session, session);
    m_state = m_session ? LiveState::Paused : LiveState::Empty;
    m_path = PaintPath::None;
    m_resetDue = false;
    m_stepsDue = m_launches = 0;
    m_sweepRate = m_frameRate = 0;
    m_residuals.clear();
    m_hoverText.clear();
    if (m_session) {
        m_valueSpan = m_session->valueSpan();
        m_canvas.setShape(m_session->latest().placement().shape);
        requestFrame(true);
    }
    emit changed();
    return session;
}

void LiveController::setRunning(bool running) {
    if (!m_session || running == (m_state == LiveState::Running)) {
        return;
    }
    if (running && m_state != LiveState::Paused) {
        reset();
    }
    m_state = running ? LiveState::Running : LiveState::Paused;
    m_framesCounted = m_sweepsCounted = 0;
    m_sinceRates.restart();
    requestFrame(false);
    emit changed();
}

void LiveController::stepOnce() {
    if (m_session) {
        m_state = LiveState::Paused;
        ++m_stepsDue;
        requestFrame(true);
    }
}

void LiveController::reset() {
    if (m_session) {
        m_state = LiveState::Paused;
        m_resetDue = true;
        m_stepsDue = 0;
        requestFrame(true);
    }
}

void LiveController::setTolerance(double fraction) {
    if (fraction < std::exchange(m_tolerance, fraction) && m_state == LiveState::Converged) {
        m_state = LiveState::Paused;
    }
    emit changed();
}

void LiveController::setInteropWanted(bool wanted) {
    m_interopWanted = wanted;
    m_interopFailure.clear();
    requestFrame(true);
}

QString LiveController::interopObstacle() const {
    if (m_canvas.glSurface() == nullptr) {
        return "OpenGL is not available on this display";
    }
    return m_interopWanted ? m_interopFailure : "interop is switched off";
}

void LiveController::requestFrame(bool repaint) {
    m_frameDue = true;
    m_repaintDue = m_repaintDue || repaint;
    if (m_session && idle()) {
        m_pacer.start(
            std::max(0ms, framePeriod - std::chrono::milliseconds(m_sinceFrame.elapsed())));
    }
}

void LiveController::startFrame() {
    m_sinceFrame.restart();
    FrameRequest request;
    request.reset = std::exchange(m_resetDue, false);
    request.tolerance = tolerance();
    // A slow painting gets as long a run of sweeps, so that it never takes most of the time.
    request.budget = std::max(sweepBudget, m_canvas.frame().paintTime);
    const std::size_t done = request.reset ? 0 : m_launches;
    if (m_state == LiveState::Running) {
        const std::size_t left = defaultSweepCap - std::min(done, defaultSweepCap - 1);
        request.launches = m_fullSpeed ? left : std::min(1 + done / 40, left);
    } else if (m_stepsDue > 0) {
        request.launches = 1;
        --m_stepsDue;
    }
    const bool repaint =
        std::exchange(m_repaintDue, false) || request.reset || request.launches > 0;
    m_frameDue = false;
    m_canvas.describe(request);
    request.numbers = request.numbers && repaint;
    request.hostPixels = repaint && (m_session->device().simulated || !interopObstacle().isEmpty());
    m_worker.start(
        {},
        [session = m_session, request](const Progress&) { return computeFrame(*session, request); },
        [this, repaint](LiveFrame frame) { finishFrame(std::move(frame), repaint); });
}

void LiveController::finishFrame(LiveFrame frame, bool repainted) {
    record(frame);
    m_hoverText.clear();
    if (const auto& cell = frame.hovered) {
        m_hoverText = qtText(frame.shape.subscripts(cell->first) + " = " +
                             Element(cell->values.type(), cell->values.bytes().data()).exactText());
    }
    m_canvas.setShape(frame.shape);
    if (repainted) {
        show(std::move(frame));
    }
    if (m_frameDue || m_stepsDue > 0 || m_state == LiveState::Running) {
        requestFrame(false);
    }
    emit changed();
}

void LiveController::record(const LiveFrame& frame) {
    const bool launched = frame.launches != m_launches || !frame.residuals.isEmpty();
    m_launches = frame.launches;
    const double firstNew = frame.residuals.isEmpty() ? static_cast<double>(m_launches) + 1
                                                      : frame.residuals.front().x();
    m_residuals.removeIf([firstNew](QPointF point) { return point.x() >= firstNew; }); // a reset
    for (const QPointF& point : frame.residuals) {
        // A point stays only if it is a hundredth further on than the one before.
        const qsizetype count = m_residuals.size();
        if (count >= 2 && m_residuals[count - 1].x() < m_residuals[count - 2].x() * 1.01) {
            m_residuals.removeLast();
        }
        m_residuals.append(point);
    }
    if (m_state == LiveState::Running) {
        measureRates(static_cast<std::size_t>(frame.residuals.size()));
    }
    if (m_resetDue || m_launches == 0) {
        return;
    }
    if (m_residuals.isEmpty()) {
        m_state = LiveState::Done;
    } else if (launched && !std::isfinite(m_residuals.back().y())) {
        m_state = LiveState::NotFinite;
    } else if (launched && m_residuals.back().y() <= tolerance()) {
        m_state = LiveState::Converged;
    } else if (m_launches >= defaultSweepCap) {
        m_state = LiveState::Capped;
    }
}

void LiveController::measureRates(std::size_t sweeps) {
    ++m_framesCounted;
    m_sweepsCounted += sweeps;
    if (const double seconds = static_cast<double>(m_sinceRates.elapsed()) / 1000; seconds >= 0.4) {
        m_frameRate = static_cast<double>(std::exchange(m_framesCounted, 0)) / seconds;
        m_sweepRate = static_cast<double>(std::exchange(m_sweepsCounted, 0)) / seconds;
        m_sinceRates.restart();
    }
}

void LiveController::show(LiveFrame frame) {
    if (!frame.pixels.isNull()) {
        m_path = m_session->device().simulated ? PaintPath::Cpu : PaintPath::ThroughHost;
    } else {
        try {
            const DeviceMatrix& matrix = m_session->latest();
            m_canvas.glSurface()->paintOnDevice(matrix.placement().type, matrix.view(),
                                                frame.viewport);
            m_path = PaintPath::Interop;
        } catch (const Error& error) {
            m_interopFailure = error.what();
            requestFrame(true);
            return;
        }
    }
    m_canvas.present(std::move(frame));
}

} // namespace strideview
