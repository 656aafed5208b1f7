#pragma once

#include "app/bench/bench.h"
#include "app/jobs/background_job.h"
#include "kernels/backend.h"

#include <QTimer>

namespace strideview {

enum class MeasureState : std::uint8_t {
    Unmeasured,
    /// For other work to end, which would distort the times.
    Waiting,
    Measuring,
    Stopped,
    Failed,
    Done,
};

/// What is known of one request on one device.
struct Measurement {
    BenchRequest request{};
    DeviceChoice device = DeviceChoice::Simulated;
    MeasureState state = MeasureState::Unmeasured;
    /// Null until there is something to show.
    std::shared_ptr<const BenchReport> report{};
    QString failure{};

    [[nodiscard]] bool underWay() const {
        return state == MeasureState::Waiting || state == MeasureState::Measuring;
    }
};

/// Runs the benchmark in a job. It keeps the latest measurement of a matrix and that of a sweep,
/// each for as long as its request stays the same.
class Measurer : public QObject {
    Q_OBJECT

public:
    /// The job's thread reports here, so `job` must end first.
    Measurer(BackgroundJob& job, QObject* parent);

    /// Measuring starts only once this returns false.
    void setDisturbance(std::function<bool()> disturbed) { m_disturbed = std::move(disturbed); }
    /// Makes this the current request, and stops work on any other.
    void aim(BenchRequest request, DeviceChoice device);
    /// Lets go of a matrix that is no longer open, as it may be large.
    void forgetMatrixUnless(const Matrix* matrix);
    void start();
    [[nodiscard]] const Measurement& current() const { return m_sweep ? m_ofSweep : m_ofMatrix; }

signals:
    void changed();

private:
    Measurement& kept() { return m_sweep ? m_ofSweep : m_ofMatrix; }
    void end(MeasureState state);
    void letStartIfQuiet();
    /// On the job's thread.
    void deliver(const BenchReport& report, int run);

    BackgroundJob& m_job;
    Measurement m_ofMatrix;
    Measurement m_ofSweep;
    bool m_sweep = false;
    std::function<bool()> m_disturbed;
    QTimer m_poll;
    /// The run whose reports are wanted.
    int m_run = 0;
    /// The latest run that may start.
    std::atomic<int> m_cleared = 0;
};

} // namespace strideview
