#include "app/live/frames/live_run.h"

#include <cmath>

namespace strideview {

void LiveRun::begin(double valueSpan, bool iteratesFreely) {
    clear();
    m_state = LiveState::Paused;
    m_valueSpan = valueSpan;
    m_iteratesFreely = iteratesFreely;
}

void LiveRun::clear() {
    m_state = LiveState::Empty;
    m_resetDue = false;
    m_stepsDue = m_launches = 0;
    m_residuals.clear();
    m_rates = {};
}

void LiveRun::play() {
    if (m_state != LiveState::Paused) {
        reset();
    }
    m_state = LiveState::Running;
    m_rates.restart();
}

void LiveRun::pause() {
    m_state = LiveState::Paused;
}

void LiveRun::step() {
    pause();
    ++m_stepsDue;
}

void LiveRun::reset() {
    pause();
    m_resetDue = true;
    m_stepsDue = 0;
}

void LiveRun::setTolerance(double fraction) {
    if (fraction < m_tolerance && m_state == LiveState::Converged) {
        pause();
    }
    m_tolerance = fraction;
}

void LiveRun::plan(FrameRequest& request) {
    request.reset = std::exchange(m_resetDue, false);
    request.launches = takeLaunches(request.reset);
    request.tolerance = tolerance();
}

std::size_t LiveRun::takeLaunches(bool afterReset) {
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

void LiveRun::record(const LiveFrame& frame) {
    const bool launched = frame.launches != m_launches || !frame.residuals.isEmpty();
    const std::size_t before = std::exchange(m_launches, frame.launches);
    appendResiduals(frame.residuals);
    if (m_state == LiveState::Running) {
        m_rates.countFrame(m_iteratesFreely ? m_launches - std::min(before, m_launches)
                                            : static_cast<std::size_t>(frame.residuals.size()));
    }
    if (frame.failedLaunch) {
        pause();
        dropSteps();
    }
    if (m_resetDue || m_launches == 0 || m_iteratesFreely) {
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

void LiveRun::appendResiduals(const QList<QPointF>& points) {
    // After a reset the sweeps are numbered from 1 again, and the old points have to go.
    const double firstNew =
        points.isEmpty() ? static_cast<double>(m_launches) + 1 : points.front().x();
    m_residuals.removeIf([firstNew](QPointF point) { return point.x() >= firstNew; });
    for (const QPointF& point : points) {
        // A point is kept only if its sweep's number is a hundredth above that of the one before.
        const qsizetype count = m_residuals.size();
        if (count >= 2 && m_residuals[count - 1].x() < m_residuals[count - 2].x() * 1.01) {
            m_residuals.removeLast();
        }
        m_residuals.append(point);
    }
}

} // namespace strideview
