#include "app/live/frames/frame_pacer.h"

#include <algorithm>

namespace strideview {

FramePacer::FramePacer(std::function<void()> startFrame) {
    m_sinceFrame.start();
    m_timer.setSingleShot(true);
    m_timer.setTimerType(Qt::PreciseTimer);
    QObject::connect(&m_timer, &QTimer::timeout, [this, startFrame = std::move(startFrame)] {
        m_sinceFrame.restart();
        startFrame();
    });
}

void FramePacer::schedule() {
    constexpr qint64 periodMilliseconds = 16;
    const qint64 wait = std::max<qint64>(0, periodMilliseconds - m_sinceFrame.elapsed());
    m_timer.start(std::chrono::milliseconds(wait));
}

} // namespace strideview
