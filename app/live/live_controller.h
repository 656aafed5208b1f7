#pragma once

#include "app/jobs/background_job.h"
#include "app/live/live_canvas.h"

#include <QElapsedTimer>
#include <QTimer>

namespace strideview {

enum class LiveState : std::uint8_t {
    Empty,
    Paused,
    Running,
    Converged,
    /// A kernel that is not iterated has had its one launch.
    Done,
    /// The change per cell is NaN or infinite, so no tolerance can be met.
    NotFinite,
    /// At defaultSweepCap.
    Capped,
};

enum class PaintPath : std::uint8_t { None, Interop, ThroughHost, Cpu };

/// Runs a session frame by frame. The session belongs to the worker thread while a frame is being
/// computed, and to the GUI thread in between, when interop paints; so neither waits on a lock.
class LiveController : public QObject {
    Q_OBJECT

public:
    explicit LiveController(LiveCanvas& canvas, QObject* parent = nullptr);

    /// Returns the session before, for the caller to release off the GUI thread.
    std::shared_ptr<LiveSession> setSession(std::shared_ptr<LiveSession> session);

    void setRunning(bool running);
    void stepOnce();
    void reset();
    /// As a fraction of the range of the values.
    void setTolerance(double fraction);
    /// Otherwise the first sweeps, where the most happens, are slowed down to be seen.
    void setFullSpeed(bool fullSpeed) { m_fullSpeed = fullSpeed; }
    void setInteropWanted(bool wanted);

    [[nodiscard]] LiveState state() const { return m_state; }
    /// No frame is being computed or is due.
    [[nodiscard]] bool idle() const { return !m_worker.running() && !m_pacer.isActive(); }
    [[nodiscard]] std::size_t launches() const { return m_launches; }
    [[nodiscard]] double tolerance() const { return m_tolerance * m_valueSpan; }
    /// Thinned out as it grows; the last sweep is always there.
    [[nodiscard]] const QList<QPointF>& residuals() const { return m_residuals; }
    [[nodiscard]] const QString& hoverText() const { return m_hoverText; }
    [[nodiscard]] double sweepsPerSecond() const { return m_sweepRate; }
    [[nodiscard]] double framesPerSecond() const { return m_frameRate; }

    /// How the last frame was painted.
    [[nodiscard]] PaintPath path() const { return m_path; }
    /// Why a GPU's frames go through the host; empty if they need not.
    [[nodiscard]] QString interopObstacle() const;

signals:
    void changed();
    void failed(const QString& message);

private:
    void requestFrame(bool repaint);
    void startFrame();
    void finishFrame(LiveFrame frame, bool repainted);
    void record(const LiveFrame& frame);
    void measureRates(std::size_t sweeps);
    void show(LiveFrame frame);

    LiveCanvas& m_canvas;
    std::shared_ptr<LiveSession> m_session;
    LiveState m_state = LiveState::Empty;
    PaintPath m_path = PaintPath::None;
    double m_tolerance = 1e-6;
    double m_valueSpan = 0;
    bool m_fullSpeed = false;
    bool m_interopWanted = true;
    QString m_interopFailure;

    bool m_frameDue = false;
    bool m_repaintDue = false;
    bool m_resetDue = false;
    std::size_t m_stepsDue = 0;

    std::size_t m_launches = 0;
    QList<QPointF> m_residuals;
    QString m_hoverText;
    QElapsedTimer m_sinceFrame;
    QElapsedTimer m_sinceRates;
    std::size_t m_framesCounted = 0;
    std::size_t m_sweepsCounted = 0;
    double m_sweepRate = 0;
    double m_frameRate = 0;

    QTimer m_pacer;
    BackgroundJob m_worker;
};

} // namespace strideview
