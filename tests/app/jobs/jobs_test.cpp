#include "app/jobs/background_job.h"
#include "app/jobs/trace_jobs.h"
#include "core/matrix/sample.h"
#include "core/trace/narration.h"
#include "tests/kernels/references.h"
#include "tests/support/matrices.h"
#include "tests/support/suites.h"
#include "tests/support/traces.h"

#include <QSemaphore>
#include <QSignalSpy>
#include <QTest>

namespace strideview::test {
namespace {

std::shared_ptr<const Matrix> plate(const Shape& shape) {
    return std::make_shared<const Matrix>(
        makeSample(Pattern::HotPlate, shape, ElementType::Float32));
}

} // namespace

class JobsTest : public QObject {
    Q_OBJECT

private slots:
    void aLateResultIsDropped() {
        BackgroundJob job;
        QSemaphore begun;
        QSemaphore released;
        QList<int> results;
        const auto collect = [&](int result) { results << result; };
        job.start(
            {},
            [&](const Progress&) {
                begun.release();
                released.acquire();
                return 1;
            },
            collect);
        begun.acquire();
        job.start({}, [](const Progress&) { return 2; }, collect);
        released.release();
        QTRY_VERIFY(!job.running());
        QCOMPARE(results, QList<int>{2});
    }

    void workCanFailOrBeCancelled() {
        BackgroundJob job;
        const QSignalSpy failed(&job, &BackgroundJob::failed);
        const QSignalSpy cancelled(&job, &BackgroundJob::cancelled);
        const auto unwanted = [](int) { QFAIL("a result was delivered"); };
        job.start(
            {},
            [](const Progress& progress) -> int {
                for (;;) {
                    progress.report(0.5);
                }
            },
            unwanted);
        QTRY_COMPARE(job.fraction(), 0.5);
        job.cancel();
        job.start({}, [](const Progress&) -> int { throw std::bad_alloc(); }, unwanted);
        QTRY_COMPARE(failed.size(), 1);
        QVERIFY(failed[0][0].toString().contains("host memory"));
        QCOMPARE(cancelled.size(), 1);
    }

    void aMatrixTooLargeForTheDeviceIsRefusedAtOnce() {
        const Backend small = Backend::simulated(100'000);
        const QString message =
            refusal([&] {
                runMatrix(plate(Shape::matrix(100, 1)), {{Layout::Pitched}}, small);
            }).c_str();
        QVERIFY2(message.contains("need 102,400 B of device memory"), qPrintable(message));
        QVERIFY(runMatrix(plate(Shape::matrix(100, 1)), {{Layout::Flat}}, small).result);
    }

    void aRunThatIsCancelledOrCannotWriteFreesEverything() {
        const Backend backend = Backend::simulated(1 << 20);
        const RunRequest request{{Layout::Jagged, Layout::Pitched}, Kernel::Relax, 2};
        for (int allowed = 0; allowed < 60; ++allowed) {
            int calls = 0;
            const Progress impatient([&](double) { return calls++ < allowed; });
            QVERIFY_THROWS_EXCEPTION(
                Cancelled, runMatrix(plate(Shape::matrix(9, 3)), request, backend, {}, impatient));
            QCOMPARE(backend.device->freeBytes(), 1U << 20);

            int writes = 0;
            const auto fillingDisk = [&](std::span<const std::byte>) {
                if (writes++ >= 4 * allowed) {
                    throw Error("disk full");
                }
            };
            QCOMPARE(refusal([&] {
                         runMatrix(plate(Shape::matrix(9, 3)), request, backend,
                                   TraceTarget{"", fillingDisk});
                     }),
                     "disk full");
            QCOMPARE(backend.device->freeBytes(), 1U << 20);
        }
    }

    void manySweepsFoldIntoOneStepThatHoldsTheResult() {
        const auto matrix = plate(Shape::matrix(30, 30));
        for (const std::size_t sweeps : {1300, 1301}) {
            const RunRequest request{{Layout::Flat}, Kernel::Relax, sweeps};
            const auto [trace, outcome] = recordMatrix("test", matrix, request, DeviceChoice::Auto);
            const std::size_t folded = stepLabelled(*trace, "relax <<<…>>>") + 1000;
            QCOMPARE(trace->step(folded).repeats, sweeps - 1000);
            const Contents last = trace->read(blockNamed(*trace, sweeps % 2 == 0 ? "d_a" : "d_out"),
                                              0, 3600, {folded});
            QVERIFY(std::ranges::equal(last.bytes, outcome.result->bytes()));

            const RunOutcome unrecorded =
                runMatrix(matrix, request, Backend::open(DeviceChoice::Simulated));
            QCOMPARE(unrecorded.steps, trace->stepCount());
            QVERIFY(identical(*unrecorded.result, *outcome.result));
        }
    }

    void everyPairIsRecordedWithItsResultOrRefused() {
        const auto matrix = plate(Shape::stack(2, 4, 5));
        for (const Kernel kernel : allKernels) {
            RunRequest request{{Layout::Flat}, kernel, sweeps(kernel) ? 3U : 1U, {}, true, 30};
            const Backend backend = Backend::open(DeviceChoice::Simulated);
            const RunOutcome flat = runMatrix(matrix, request, backend);
            for (const Layout layout : allLayouts) {
                request.layouts = {layout};
                const auto record = [&] {
                    return recordMatrix("test", matrix, request, DeviceChoice::Simulated);
                };
                if (const std::string why = obstacleTo(layout, kernel, *matrix); !why.empty()) {
                    QCOMPARE(refusal(record), why);
                    continue;
                }
                const auto [trace, outcome] = record();
                QCOMPARE(outcome.steps, trace->stepCount());
                QVERIFY(kernel == Kernel::Fft
                            ? worstError(valuesOf(*outcome.result), valuesOf(*flat.result)) < 1e-3
                            : identical(*outcome.result, *flat.result));
                for (std::size_t step = 0; step < trace->stepCount(); ++step) {
                    QVERIFY(!narrate(*trace, trace->step(step)).caption.empty());
                }
            }
        }
    }

    void aTableTooLongToRecordIsRefused() {
        const auto tall = plate(Shape::matrix(maxRecordedSlots + 1, 1));
        const QString message =
            refusal([&] {
                recordMatrix("test", tall, {{Layout::Jagged}}, DeviceChoice::Simulated);
            }).c_str();
        QVERIFY2(message.contains("at most 100,000"), qPrintable(message));
    }
};

const bool jobsSuite = registerSuite<JobsTest>("JobsTest");

} // namespace strideview::test

#include "jobs_test.moc"
