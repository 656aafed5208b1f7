#include "app/live/frames/rate_meter.h"

namespace strideview {

void RateMeter::restart() {
    m_frames = m_sweeps = 0;
    m_period.start();
}

void RateMeter::countFrame(std::size_t sweeps) {
    constexpr double periodSeconds = 0.4;
    ++m_frames;
    m_sweeps += sweeps;
    const double seconds = static_cast<double>(m_period.elapsed()) / 1000;
    if (seconds >= periodSeconds) {
        m_frameRate = static_cast<double>(m_frames) / seconds;
        m_sweepRate = static_cast<double>(m_sweeps) / seconds;
        restart();
    }
}

} // namespace strideview
