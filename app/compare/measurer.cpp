#include "app/compare/measurer.h"

#include <QSemaphore>
#include <QThread>

namespace strideview {
namespace {

constexpr int pollMilliseconds = 20;

bool same(const BenchRequest& a, const BenchRequest& b) {
    const auto fields = [](const BenchRequest& request) {
        return std::tie(request.matrix, request.name, request.sizes, request.type, request.kernel,
                        request.candidates, request.angle, request.repeats);
    };
    return fields(a) == fields(b);
}

} // namespace

Measurer::Measurer(BackgroundJob& job, QObject* parent) : QObject(parent), m_job(job) {
    m_poll.setInterval(pollMilliseconds);
    connect(&m_poll, &QTimer::timeout, this, &Measurer::letStartIfQuiet);
    connect(&job, &BackgroundJob::cancelled, this, [this] { end(MeasureState::Stopped); });
    connect(&job, &BackgroundJob::failed, this, [this](const QString& message) {
        kept().failure = message;
        end(MeasureState::Failed);
    });
}

void Measurer::aim(BenchRequest request, DeviceChoice device) {
    const bool sweep = request.matrix == nullptr;
    Measurement& target = sweep ? m_ofSweep : m_ofMatrix;
    const bool known = same(target.request, request) && target.device == device;
    if (!known || sweep != m_sweep) {
        m_job.cancel();
    }
    if (!known) {
        target = {std::move(request), device};
    }
    m_sweep = sweep;
    emit changed();
}

void Measurer::forgetMatrixUnless(const Matrix* matrix) {
    if (m_ofMatrix.request.matrix.get() != matrix && !m_ofMatrix.underWay()) {
        m_ofMatrix = {};
    }
}

void Measurer::start() {
    Measurement& measurement = kept();
    measurement.state = MeasureState::Waiting;
    measurement.report.reset();
    measurement.failure.clear();
    const auto work = [this, run = ++m_run, request = measurement.request,
                       device = measurement.device](const Progress& progress) {
        while (m_cleared < run) {
            progress.report(0);
            QThread::msleep(pollMilliseconds / 4);
        }
        return runBench(request, Backend::open(device), progress,
                        [this, run](const BenchReport& report) { deliver(report, run); });
    };
    m_job.start("Measuring", work, [this](BenchReport report) {
        kept().report = std::make_shared<const BenchReport>(std::move(report));
        end(MeasureState::Done);
    });
    m_poll.start();
    emit changed();
}

void Measurer::letStartIfQuiet() {
    if (!m_disturbed || !m_disturbed()) {
        m_poll.stop();
        kept().state = MeasureState::Measuring;
        emit changed();
        m_cleared = m_run;
    }
}

void Measurer::deliver(const BenchReport& report, int run) {
    const auto drawn = std::make_shared<QSemaphore>();
    const auto show = [this, run, drawn, copy = std::make_shared<const BenchReport>(report)] {
        if (run == m_run && !copy->sizes.empty()) {
            kept().report = copy;
            emit changed();
        }
        QTimer::singleShot(0, this, [drawn] { drawn->release(); }); // after the repaint
    };
    QMetaObject::invokeMethod(this, show, Qt::QueuedConnection);
    // Drawing would take a core from what is timed next. A window that is closing never answers.
    drawn->tryAcquire(1, 250);
}

void Measurer::end(MeasureState state) {
    ++m_run;
    m_poll.stop();
    kept().state = state;
    emit changed();
}

} // namespace strideview
