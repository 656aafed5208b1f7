#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <functional>

namespace strideview {

/// Starts frames from the event loop, and no more often than a screen can show them.
class FramePacer {
public:
    explicit FramePacer(std::function<void()> startFrame);

    /// Has `startFrame` called once, as soon as a frame's period has passed since its last call.
    void schedule();
    void cancel() { m_timer.stop(); }
    [[nodiscard]] bool scheduled() const { return m_timer.isActive(); }

private:
    QElapsedTimer m_sinceFrame;
    QTimer m_timer;
};

} // namespace strideview
