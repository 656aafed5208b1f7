#include "app/bench/bench.h"
#include "core/device/gpu.h"
#include "kernels/backend.h"
#include "tests/support/files.h"
#include "tests/support/matrices.h"
#include "tests/support/suites.h"

#include <QTest>

namespace strideview::test {

/// A device's own launcher, with a scripted clock and a tuned form that can be wrong.
class RiggedLauncher final : public Launcher {
public:
    RiggedLauncher(std::unique_ptr<Launcher> real, bool wrong)
        : m_real(std::move(real)), m_wrong(wrong) {}

    Status launch(Kernel kernel, ElementType type, const MatrixView& in, const MatrixView& out,
                  double* change) override {
        m_milliseconds = 8;
        return m_real->launch(kernel, type, in, out, change);
    }
    Status launchTuned(Kernel kernel, ElementType type, const MatrixView& in, const MatrixView& out,
                       double* change, const KernelArguments& /*arguments*/) override {
        m_milliseconds = 5;
        const bool copy = m_wrong && in.addressing == Addressing::RowTable;
        return m_real->launch(copy ? Kernel::Copy : kernel, type, in, out, change);
    }
    Status paint(ElementType type, const MatrixView& matrix, const Viewport& viewport,
                 Rgba* pixels) override {
        return m_real->paint(type, matrix, viewport, pixels);
    }
    double millisecondsOf(const std::function<void()>& work) override {
        m_milliseconds = 4;
        work();
        return m_milliseconds;
    }

private:
    std::unique_ptr<Launcher> m_real;
    bool m_wrong;
    double m_milliseconds = 0;
};

class BenchTest : public QObject {
    Q_OBJECT

    using Counts = std::vector<std::size_t>;

    SizeResult measure(BenchRequest request) {
        request.repeats = 2;
        return runBench(request, m_backend).sizes.at(0);
    }

    static CandidateResult resultOf(const SizeResult& size, std::optional<Layout> layout) {
        const auto found =
            std::ranges::find(size.candidates, Candidate{layout}, &CandidateResult::candidate);
        return size.candidates.at(static_cast<std::size_t>(found - size.candidates.begin()));
    }

    static Counts callsOf(const SizeResult& size, std::optional<Layout> layout) {
        const CallCounts calls = resultOf(size, layout).calls;
        return {calls.allocation, calls.upload, calls.kernel, calls.download};
    }

    static Counts bytesOf(const SizeResult& size, Layout layout) {
        const Footprint bytes = resultOf(size, layout).bytes;
        return {bytes.data, bytes.padding, bytes.slack, bytes.tables, bytes.pitch};
    }

    void rig(bool wrong) {
        m_backend.launcher = std::make_unique<RiggedLauncher>(std::move(m_backend.launcher), wrong);
    }

    DeviceChoice m_device;
    Backend m_backend;

public:
    explicit BenchTest(DeviceChoice device = DeviceChoice::Simulated) : m_device(device) {}

private slots:
    void initTestCase() {
        suiteSkipped = m_device == DeviceChoice::Gpu && surveyGpus().gpus.empty();
        if (suiteSkipped) {
            QSKIP(("no GPU: " + surveyGpus().obstacle).c_str());
        }
    }

    void init() { m_backend = Backend::open(m_device); }

    void everyLayoutHasEveryPhase() {
        const SizeResult size = measure({.sizes = {Shape::matrix(40, 33)}});
        QCOMPARE(size.kernel, Kernel::Relax);
        QCOMPARE(size.candidates.size(), allLayouts.size());
        for (const CandidateResult& result : size.candidates) {
            QCOMPARE(result.skipped, "");
            for (const Phase phase : allPhases) {
                const bool applies = phase != Phase::TunedKernel ||
                                     result.candidate.layout != Layout::StackedTexture;
                QCOMPARE(result.time(phase).value_or(Timing()).samples, applies ? 2U : 0U);
            }
        }
        QVERIFY(size.ceilings.deviceCopy && size.ceilings.pinnedUpload &&
                size.ceilings.pinnedDownload);
    }

    void callsAndBytesAreCounted() {
        const SizeResult size = measure({.sizes = {Shape::matrix(5, 3)}});
        QCOMPARE(callsOf(size, Layout::Flat), (Counts{2, 1, 1, 1}));
        // Five rows and a table are allocated and freed, and the table is copied.
        QCOMPARE(callsOf(size, Layout::Jagged), (Counts{13, 5, 1, 5}));
        QCOMPARE(bytesOf(size, Layout::Flat), (Counts{60, 0, 452, 0, 0}));
        QCOMPARE(bytesOf(size, Layout::Pitched), (Counts{60, 2500, 0, 0, 512}));
        QCOMPARE(bytesOf(size, Layout::Jagged), (Counts{60, 0, 2500 + 472, 40, 0}));
        QCOMPARE(bytesOf(size, Layout::JaggedSlab), (Counts{60, 0, 452 + 472, 40, 0}));
        QVERIFY(resultOf(size, Layout::StackedTexture).bytes.hiddenPadding);
    }

    void aSlabTakesNoMoreCallsForMoreRows() {
        for (const std::size_t rows : {2U, 5000U}) {
            const SizeResult size =
                measure({.sizes = {Shape::matrix(rows, 3)}, .candidates = {{Layout::JaggedSlab}}});
            QCOMPARE(callsOf(size, Layout::JaggedSlab), (Counts{5, 1, 1, 1}));
        }
    }

    void aStackIsRotatedInOneLaunchOrInOneForEachImage() {
        const SizeResult size = measure({.sizes = {Shape::stack(7, 9, 12)}, .angle = 20});
        QCOMPARE(size.kernel, Kernel::Rotate);
        QCOMPARE(size.angle, 20);
        QCOMPARE(size.candidates.size(), 4U);
        QCOMPARE(callsOf(size, Layout::Stacked), (Counts{17, 7, 1, 7}));
        QCOMPARE(callsOf(size, Layout::StackedPitched), (Counts{2, 1, 1, 1}));
        QCOMPARE(callsOf(size, Layout::StackedTexture), (Counts{7, 1, 1, 1}));
        QCOMPARE(callsOf(size, std::nullopt), (Counts{28, 7, 7, 1}));
    }

    void allCandidatesAgreeInEveryKernelAndType() {
        for (const Kernel kernel : allKernels) {
            for (const ElementType type : {ElementType::UInt8, ElementType::Float32,
                                           ElementType::Float64, ElementType::Complex64}) {
                // Any bits: NaNs and infinities are no disagreement.
                const SizeResult size = measure(
                    {.matrix = std::make_shared<Matrix>(randomBits(Shape::stack(2, 9, 11), type)),
                     .kernel = kernel,
                     .candidates = {allCandidates.begin(), allCandidates.end()}});
                QCOMPARE(size.type, workingType(kernel, type));
                for (const CandidateResult& result : size.candidates) {
                    QCOMPARE(result.time(Phase::Total).has_value(), result.skipped.empty());
                }
                const std::string skipped = resultOf(size, Layout::Jagged).skipped;
                QCOMPARE(!skipped.empty() && skipped.find("cuFFT") == std::string::npos,
                         kernel == Kernel::RowBounds && isComplex(type));
                QCOMPARE(resultOf(size, std::nullopt).skipped.empty(), kernel == Kernel::Rotate);
            }
        }
    }

    void raggedRowsAreMeasuredInTheJaggedLayoutsAlone() {
        const auto ragged =
            std::make_shared<Matrix>(Matrix::ragged({3, 1, 200}, ElementType::Int16));
        const BenchReport report = runBench({.matrix = ragged, .repeats = 1}, m_backend);
        const SizeResult& size = report.sizes.at(0);
        QCOMPARE(size.kernel, Kernel::RowBounds);
        for (const CandidateResult& result : size.candidates) {
            QCOMPARE(result.skipped.starts_with("the rows differ in length"),
                     !holdsRagged(*result.candidate.layout));
        }
        QCOMPARE(resultOf(size, Layout::Jagged).bytes.data, 408U);
        QCOMPARE(resultOf(size, Layout::Jagged).bytes.tables, 3U * (8 + 4));
        QVERIFY(report.notes.at(0).starts_with("every value is zero"));
        QVERIFY(resultOf(measure({.matrix = ragged, .kernel = Kernel::Relax}), Layout::Jagged)
                    .skipped.starts_with("relax needs rows of one length"));
    }

    void tooManyPiecesAreSkipped() {
        const SizeResult size = measure({.sizes = {Shape::matrix(100'001, 1)},
                                         .candidates = {{Layout::Jagged}, {Layout::Flat}}});
        QVERIFY(size.candidates.at(0).skipped.ends_with("the limit is 100,000"));
        QVERIFY(size.candidates.at(1).time(Phase::Total));
    }

    void kernelsAndTheirCeilingAreTimedByTheDevice() {
        rig(false);
        const SizeResult size =
            measure({.sizes = {Shape::matrix(6, 6)}, .candidates = {{Layout::Flat}}});
        const auto median = [&](Phase phase) { return size.candidates.at(0).time(phase)->median; };
        QCOMPARE(median(Phase::PlainKernel), 8);
        QCOMPARE(median(Phase::TunedKernel), 5);
        QCOMPARE(size.ceilings.deviceCopy->median, 4);
        QCOMPARE(median(Phase::Total), median(Phase::Allocation) + median(Phase::UploadPageable) +
                                           5 + median(Phase::DownloadPageable));
    }

    void aWrongResultGetsNoTime() {
        rig(true);
        QCOMPARE(refusal([&] { measure({.sizes = {Shape::matrix(6, 6)}}); }),
                 "flat (tuned) and jagged (tuned) give different results of relax at [1][1], so "
                 "their times cannot be compared");
    }

    void aSmallDeviceMeasuresWhatFits() {
        // At 2,000 × 2 a flat matrix takes 16 kB, and a pitched one 1 MB.
        m_backend = Backend::simulated(100'000);
        const BenchReport report =
            runBench({.sizes = {Shape::matrix(1000, 1000), Shape::matrix(2000, 2)}, .repeats = 1},
                     m_backend);
        QVERIFY(resultOf(report.sizes.at(0), Layout::Flat).skipped.ends_with(" free"));
        const SizeResult& size = report.sizes.at(1);
        QVERIFY(resultOf(size, Layout::Pitched).skipped.ends_with(" free"));
        for (const Layout layout : {Layout::Flat, Layout::JaggedSlab, Layout::Stacked}) {
            QVERIFY(resultOf(size, layout).time(Phase::Total));
        }
        QVERIFY(size.ceilings.deviceCopy);
    }

    void stoppingAnywhereFreesEverything() {
        m_backend = Backend::simulated(1'000'000);
        for (int stop = 0;; ++stop) {
            std::vector<double> fractions;
            const Progress progress([&](double fraction) {
                fractions.push_back(fraction);
                return std::ssize(fractions) <= stop;
            });
            try {
                runBench({.sizes = {Shape::stack(2, 3, 3)}, .repeats = 1}, m_backend, progress);
            } catch (const Cancelled&) {
                QCOMPARE(m_backend.device->freeBytes(), 1'000'000U);
                continue;
            }
            QVERIFY(stop > 20);
            QVERIFY(
                std::ranges::is_sorted(fractions, [](double a, double b) { return a < b - 1e-9; }));
            QCOMPARE(fractions.back(), 1);
            return;
        }
    }

    void figuresComeWhileItMeasures() {
        std::vector<BenchReport> seen;
        runBench({.sizes = {Shape::matrix(4, 4), Shape::matrix(5, 5)}, .repeats = 1}, m_backend, {},
                 [&](const BenchReport& report) { seen.push_back(report); });
        QCOMPARE(seen.front().sizes.size(), 1U);
        QCOMPARE(seen.front().sizes[0].candidates.size(), allLayouts.size());
        QVERIFY(!seen.at(1).sizes[0].candidates[0].time(Phase::Total));
        QVERIFY(seen.at(1).sizes[0].candidates[0].time(Phase::UploadPageable));
        QVERIFY(seen.back().sizes.at(1).candidates[0].time(Phase::Total));
    }
};

class BenchOnGpuTest : public BenchTest {
public:
    BenchOnGpuTest() : BenchTest(DeviceChoice::Gpu) {}
};

const bool benchSuite = registerSuite<BenchTest>("BenchTest");
const bool benchOnGpuSuite = registerSuite<BenchOnGpuTest>("BenchOnGpuTest");

} // namespace strideview::test

#include "bench_test.moc"
