#pragma once

#include "app/jobs/background_job.h"
#include "app/jobs/own_kernel/own_run.h"
#include "app/live/frame_presenter.h"
#include "app/live/frames/frame_batch.h"
#include "app/live/frames/frame_pacer.h"
#include "app/live/frames/live_run.h"

namespace strideview {

/// Turns what the user does into batches of frames, has a worker thread compute them, and hands
/// them to the presenter. The session belongs to the worker thread while a batch is computed, and
/// to the GUI thread in between, when interop paints, so neither ever waits on a lock.
class LiveController : public QObject {
    Q_OBJECT

public:
    /// `canvas` shows the result.
    explicit LiveController(LiveCanvas& canvas, QObject* parent = nullptr);

    /// Each subject that is ever shown needs a canvas.
    void addCanvas(Subject subject, LiveCanvas& canvas);

    /// Returns the previous session, for the caller to release off the GUI thread.
    std::shared_ptr<LiveSession> setSession(std::shared_ptr<LiveSession> session);

    // These pass the user's wishes on to run() and presenter(), and ask for the frames they need.
    void setRunning(bool running);
    void stepOnce();
    void reset();
    /// Pauses, and does not wait for a launch that is under way.
    void interrupt();
    void setTolerance(double fraction);
    void setFullSpeed(bool fullSpeed) { m_run.setFullSpeed(fullSpeed); }
    void setInteropWanted(bool wanted);
    /// Launches `rotate` on the input again, with this angle.
    void turnTo(double degrees);

    void setViewing(const Viewing& viewing);
    void select(std::optional<CellIndex> cell);
    /// Emits found() if there is such a flaw.
    void seek(const FlawSearch& search);
    /// Runs `task`, which must not throw, on the worker thread before the next frame. It is dropped
    /// if the session ends first.
    void borrowSession(std::function<void(LiveSession&)> task);

    [[nodiscard]] const LiveRun& run() const { return m_run; }
    [[nodiscard]] const FramePresenter& presenter() const { return m_presenter; }
    /// Whether no frame is being computed and none is due.
    [[nodiscard]] bool idle() const { return !m_worker.running() && !m_pacer.scheduled(); }
    /// Whether there is a session, and its kernel can run.
    [[nodiscard]] bool runnable() const { return m_session && m_session->canRun(); }
    [[nodiscard]] bool iteratesFreely() const { return m_session && m_session->iteratesFreely(); }
    [[nodiscard]] const std::optional<CellIndex>& selected() const { return m_selected; }
    [[nodiscard]] const Readings& readings() const { return m_readings; }
    [[nodiscard]] const std::optional<ChartData>& charts() const { return m_charts; }

signals:
    void changed();
    void failed(const QString& message);
    void launchFailed(const strideview::LaunchReport& report);
    void found(strideview::CellIndex cell);

private:
    /// What has been asked for since the last batch was started.
    struct Pending {
        bool frame = false;
        /// Without this, a frame only reads values and leaves the pictures as they are.
        bool repaint = false;
        bool charts = false;
        std::optional<FlawSearch> search;
        std::vector<std::function<void(LiveSession&)>> tasks;
    };

    void requestFrame(bool repaint);
    void startBatch();
    void finishBatch(FrameBatch batch, bool repainted);

    std::shared_ptr<LiveSession> m_session;
    /// The shape of the last session's input. A new shape clears the selection and the zoom.
    Shape m_inputShape;
    Viewing m_viewing;
    std::optional<CellIndex> m_selected;
    LiveRun m_run;
    FramePresenter m_presenter;
    Pending m_pending;

    Readings m_readings;
    std::optional<ChartData> m_charts;
    /// How long the last pictures and charts took, apart from the kernel's launches.
    std::chrono::milliseconds m_viewingTime{};

    FramePacer m_pacer;
    BackgroundJob m_worker;
};

} // namespace strideview
