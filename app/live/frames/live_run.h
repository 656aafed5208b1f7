#pragma once

#include "app/live/frames/live_frame.h"
#include "app/live/frames/rate_meter.h"

namespace strideview {

enum class LiveState : std::uint8_t {
    /// There is no matrix on the device.
    Empty,
    Paused,
    Running,
    Converged,
    /// A kernel that is not iterated has had its one launch.
    Done,
    /// The change per cell is NaN or infinite, so no tolerance can be met.
    NotFinite,
    /// The run has made defaultSweepCap sweeps without converging.
    Capped,
};

/// The progress of a kernel's run in the Live view. It decides how many launches each frame makes,
/// and when the run has ended. It launches nothing itself.
class LiveRun {
public:
    /// Starts over, paused. The tolerance is a fraction of `valueSpan`. A kernel that
    /// `iteratesFreely` runs until it is paused.
    void begin(double valueSpan, bool iteratesFreely = false);
    /// Forgets the run, but keeps the user's choices of tolerance and speed.
    void clear();

    /// A run that has ended starts again from the input.
    void play();
    void pause();
    /// Pauses, and adds one launch to those that are due.
    void step();
    /// Forgets the launches that step() has asked for and no frame has made yet.
    void dropSteps() { m_stepsDue = 0; }
    /// Pauses, and has the next frame go back to the input.
    void reset();
    /// Takes the tolerance as a fraction of the range of the values.
    void setTolerance(double fraction);
    /// Below full speed the first sweeps, in which the most happens, are slowed down to be seen.
    void setFullSpeed(bool fullSpeed) { m_fullSpeed = fullSpeed; }

    /// Moves the reset and the launches that are due into `request`.
    void plan(FrameRequest& request);
    /// Takes in what the planned frame has done.
    void record(const LiveFrame& frame);

    [[nodiscard]] LiveState state() const { return m_state; }
    [[nodiscard]] bool wantsLaunches() const {
        return m_stepsDue > 0 || m_state == LiveState::Running;
    }
    [[nodiscard]] std::size_t launches() const { return m_launches; }
    /// The mean change per cell at which the run has converged.
    [[nodiscard]] double tolerance() const { return m_tolerance * m_valueSpan; }
    /// The mean change per cell against the sweep's number. Points are thinned out as the list
    /// grows, but the last sweep is always there.
    [[nodiscard]] const QList<QPointF>& residuals() const { return m_residuals; }
    [[nodiscard]] const RateMeter& rates() const { return m_rates; }

private:
    [[nodiscard]] std::size_t takeLaunches(bool afterReset);
    void appendResiduals(const QList<QPointF>& points);

    LiveState m_state = LiveState::Empty;
    double m_tolerance = 1e-6;
    double m_valueSpan = 0;
    bool m_fullSpeed = false;
    bool m_iteratesFreely = false;
    bool m_resetDue = false;
    std::size_t m_stepsDue = 0;
    std::size_t m_launches = 0;
    QList<QPointF> m_residuals;
    RateMeter m_rates;
};

} // namespace strideview
