#include "app/live/live_controller.h"

#include <cmath>

namespace strideview {

LiveController::LiveController(LiveCanvas& canvas, QObject* parent)
    : QObject(parent), m_canvas(canvas) {
    m_sinceFrame.start();
    m_sinceRates.start();
    m_pacer.setSingleShot(true);
    m_pacer.setTimerType(Qt::PreciseTimer);
    connect(&m_pacer, &QTimer::timeout, this, &LiveController::startFrame);
    connect(&m_worker, &BackgroundJob::failed, this, &LiveController::failed);
    addCanvas(Subject::Result, canvas);
}

void LiveController::addCanvas(Subject subject, LiveCanvas& canvas) {
    m_canvases[subject] = &canvas;
    connect(&canvas, &LiveCanvas::viewportChanged, this, [this] { requestFrame(true); });
    connect(&canvas, &LiveCanvas::hoverChanged, this, [this] { requestFrame(false); });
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
    m_hoveredValue.clear();
    m_errands.clear();
    m_seekDue.reset();
    m_readings = {};
    m_charts.reset();
    if (m_session) {
        m_valueSpan = m_session->valueSpan();
        const Shape& shape = m_session->latest().placement().shape;
        for (const auto& [subject, canvas] : m_canvases) {
            canvas->setShape(shape);
        }
        if (std::exchange(m_inputShape, shape) != shape) {
            select(std::nullopt);
            m_canvas.fit();
        }
        requestFrame(true);
    }
    emit changed();
    return session;
}

void LiveController::setRunning(bool running) {
    if (!runnable() || running == (m_state == LiveState::Running)) {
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
    if (runnable()) {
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

void LiveController::turnTo(double degrees) {
    if (runnable()) {
        borrowSession([degrees](LiveSession& session) { session.setAngle(degrees); });
        m_stepsDue = 0; // angles that were dragged past are not worked through
        stepOnce();
    }
}

void LiveController::setViewing(const Viewing& viewing) {
    m_viewing = viewing;
    QList<LiveCanvas*> shown;
    for (const Subject subject : viewing.shown) {
        shown << m_canvases.at(subject);
    }
    m_canvas.lead(shown);
    requestFrame(true);
}

void LiveController::select(std::optional<CellIndex> cell) {
    m_selected = cell;
    for (const auto& [subject, canvas] : m_canvases) {
        canvas->setSelected(cell);
    }
    m_chartsDue = true;
    requestFrame(false);
}

void LiveController::seek(const Seek& seek) {
    m_seekDue = seek;
    requestFrame(false);
}

void LiveController::borrowSession(std::function<void(LiveSession&)> errand) {
    if (m_session) {
        m_errands.push_back(std::move(errand));
        requestFrame(false);
    }
}

QString LiveController::interopObstacle() const {
    if (m_canvas.glSurface() == nullptr) {
        return "OpenGL is not available on this display";
    }
    return m_interopWanted ? m_interopFailure : "interop is switched off";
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

} // namespace strideview
