#pragma once

#include "app/jobs/background_job.h"
#include "app/live/frames/live_round.h"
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
    /// `canvas` shows the result.
    explicit LiveController(LiveCanvas& canvas, QObject* parent = nullptr);

    /// Each subject that is ever shown needs one.
    void addCanvas(Subject subject, LiveCanvas& canvas);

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
    /// Rotates the input anew.
    void turnTo(double degrees);

    void setViewing(const Viewing& viewing);
    void select(std::optional<CellIndex> cell);
    /// Emits found() if there is such a flaw.
    void seek(const Seek& seek);
    /// Runs `errand`, which must not throw, off the GUI thread before the next frame. It is dropped
    /// if the session ends first.
    void borrowSession(std::function<void(LiveSession&)> errand);

    [[nodiscard]] LiveState state() const { return m_state; }
    /// No frame is being computed or is due.
    [[nodiscard]] bool idle() const { return !m_worker.running() && !m_pacer.isActive(); }
    [[nodiscard]] std::size_t launches() const { return m_launches; }
    [[nodiscard]] double tolerance() const { return m_tolerance * m_valueSpan; }
    /// Thinned out as it grows; the last sweep is always there.
    [[nodiscard]] const QList<QPointF>& residuals() const { return m_residuals; }
    [[nodiscard]] const QString& hoverText() const { return m_hoverText; }
    /// The hovered value alone.
    [[nodiscard]] const QString& hoveredValue() const { return m_hoveredValue; }
    [[nodiscard]] const std::optional<CellIndex>& selected() const { return m_selected; }
    [[nodiscard]] const Readings& readings() const { return m_readings; }
    [[nodiscard]] const std::optional<ChartData>& charts() const { return m_charts; }
    /// Whether there is a session, and its kernel can run.
    [[nodiscard]] bool runnable() const { return m_session && m_session->obstacle().empty(); }
    [[nodiscard]] double sweepsPerSecond() const { return m_sweepRate; }
    [[nodiscard]] double framesPerSecond() const { return m_frameRate; }

    /// How the last frame was painted.
    [[nodiscard]] PaintPath path() const { return m_path; }
    /// Why a GPU's frames go through the host; empty if they need not.
    [[nodiscard]] QString interopObstacle() const;

signals:
    void changed();
    void failed(const QString& message);
    void found(strideview::CellIndex cell);

private:
    void requestFrame(bool repaint);
    void startFrame();
    [[nodiscard]] std::size_t takeLaunches(bool afterReset);
    void finishFrame(Round round, bool repainted);
    void describeHover(const LiveFrame& frame);
    void record(const LiveFrame& frame);
    void measureRates(std::size_t sweeps);
    void show(LiveFrame frame);

    LiveCanvas& m_canvas;
    std::map<Subject, LiveCanvas*> m_canvases;
    Viewing m_viewing;
    std::optional<CellIndex> m_selected;
    /// Of the last session's input.
    Shape m_inputShape;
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
    bool m_chartsDue = false;
    std::size_t m_stepsDue = 0;
    std::optional<Seek> m_seekDue;
    std::vector<std::function<void(LiveSession&)>> m_errands;

    std::size_t m_launches = 0;
    QList<QPointF> m_residuals;
    QString m_hoverText;
    QString m_hoveredValue;
    Readings m_readings;
    std::optional<ChartData> m_charts;
    std::chrono::milliseconds m_viewingTime{};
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
