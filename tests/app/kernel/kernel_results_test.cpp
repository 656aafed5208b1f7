#include "tests/app/kernel/kernel_files.h"
#include "tests/support/suites.h"

#include <QJsonArray>
#include <QTest>

namespace strideview::test {
namespace {

struct KernelCase {
    /// What follows `strideview run`.
    QString arguments;
    QString layout;
    /// The result as it is written, in which a picture has its channels last.
    Shape shape;
    CellFormula expected;
};

constexpr int innerExtent = 50;
const Shape secondFactor = Shape::matrix(innerExtent, 11);

std::vector<KernelCase> kernelCases() {
    const Shape plane = KernelFiles::plane;
    const Shape stack = KernelFiles::stack;
    const Shape grey = Shape::matrix(KernelFiles::photo.rows, KernelFiles::photo.columns);
    const Shape colour = Shape::stack(grey.rows, grey.columns, 3);
    const auto doubled = [](int slice, int row, int column) {
        return 2 * sampleCell(slice, row, column) + row;
    };
    const auto product = [](int, int row, int column) {
        double sum = 0;
        for (int k = 0; k < innerExtent; ++k) {
            sum += sampleCell(0, row, k) * sampleCell(0, k, column);
        }
        return sum;
    };
    const auto luma = [](int, int row, int column) {
        const auto channel = [=](int which) { return KernelFiles::photoCell(which, row, column); };
        return std::floor((channel(0) + 2 * channel(1) + channel(2)) / 4);
    };
    const auto reversed = [](int row, int column, int channel) {
        return KernelFiles::photoCell(2 - channel, row, column);
    };
    const auto transposed = [](int, int row, int column) { return sampleCell(0, column, row); };
    const auto total = [plane](int, int, int) {
        const std::vector<double> cells = realsOf(floatsOf(plane, sampleCell));
        return std::accumulate(cells.begin(), cells.end(), 0.0);
    };
    const auto thrice = [](int, int row, int column) { return sampleCell(0, row, column) + 3 * 4; };
    return {
        {"plane.npy --kernel layouts.cu:flat", "flat", plane, doubled},
        {"stack.npy --kernel layouts.cu:flat", "flat", stack, doubled},
        {"plane.npy --kernel layouts.cu:pitched", "pitched", plane, doubled},
        {"plane.npy --kernel layouts.cu:pitched --layout flat", "flat", plane, doubled},
        {"plane.npy --kernel layouts.cu:onePitch", "pitched", plane, doubled},
        {"plane.npy --kernel layouts.cu:table", "jagged", plane, doubled},
        {"plane.npy --kernel layouts.cu:table --layout jagged-slab", "jagged-slab", plane, doubled},
        {"stack.npy --kernel layouts.cu:slices", "stacked", stack, doubled},
        {"stack.npy --kernel layouts.cu:volume", "stacked-pitched", stack, doubled},
        {"plane.npy --kernel layouts.cu:inPlace", "flat", plane, doubled},
        {"plane.npy --kernel product.cu:naive --arg B=second.npy", "flat",
         Shape::matrix(plane.rows, secondFactor.columns), product},
        {"plane.npy --kernel product.cu:tiled --arg B=second.npy", "flat",
         Shape::matrix(plane.rows, secondFactor.columns), product},
        {"photo.png --kernel colour.cu:colorToGrey", "flat", grey, luma},
        {"photo.png --kernel colour.cu:luma", "flat", grey, luma},
        {"photo.png --kernel colour.cu:swapRedAndBlue", "flat", colour, reversed},
        {"photo.png --kernel colour.cu:reverseChannels", "flat", colour, reversed},
        {"plane.npy --kernel solve.cu", "flat", Shape::matrix(plane.columns, plane.rows),
         transposed},
        {"plane.npy --kernel others.cu:total --arg out=zeros:1", "flat", Shape::vector(1), total},
        {"plane.npy --kernel others.cu:add<4> --iterations 3", "flat", plane, thrice},
        {"plane.npy --kernel texture.cu:fetch", "stacked-texture", plane, doubled},
        {"stack.npy --kernel texture.cu:fetchLayers", "stacked-texture", stack, doubled}};
}

} // namespace

/// Holds the results of users' kernels against the same sums, worked out on the host.
class KernelResultsTest : public QObject {
    Q_OBJECT

protected:
    [[nodiscard]] virtual QString device() const { return "simulated"; }

    [[nodiscard]] Answer run(const QString& arguments) const {
        return m_files.strideview("run " + arguments + " --json --device " + device());
    }

    KernelFiles m_files;

private slots:
    void initTestCase() {
        suiteSkipped = device() == "gpu" && surveyGpus().gpus.empty();
        if (suiteSkipped) {
            QSKIP(("no GPU: " + surveyGpus().obstacle).c_str());
        }
        m_files.save("second.npy", floatsOf(secondFactor, sampleCell));
    }

    void theResultAndItsProgramAreRight_data() {
        QTest::addColumn<int>("index");
        for (int index = 0; const KernelCase& each : kernelCases()) {
            QTest::newRow(qPrintable(each.arguments)) << index;
            ++index;
        }
    }

    void theResultAndItsProgramAreRight() {
        QFETCH(const int, index);
        const KernelCase given = kernelCases().at(index);
        const Answer answer = run(given.arguments + " --output out.npy --program whole.cu");
        QVERIFY2(answer.status == 0, qPrintable(answer.errors + answer.output));
        QCOMPARE(answer["device"], device());
        QCOMPARE(answer["layout"], given.layout);
        QCOMPARE(answer["findings"], QJsonArray());
        const Matrix result = m_files.load("out.npy");
        const std::vector<double> expected = realsOf(floatsOf(given.shape, given.expected));
        QCOMPARE(result.shape().text(), given.shape.text());
        QCOMPARE(realsOf(result), expected);
        if (given.arguments.contains("--iterations")) {
            return; // The program launches once.
        }

        // For a GPU, `check` builds the program with nvcc.
        const Answer checked =
            m_files.strideview("check whole.cu --json --device " + device() + " -- . result.bin");
        QVERIFY2(checked["exit_status"] == 0, qPrintable(checked.errors + checked.output));
        QCOMPARE(checked["findings"], QJsonArray());
        QVERIFY(std::ranges::equal(
            std::as_bytes(std::span<const char>(contentsOf(m_files.path("result.bin")))),
            result.bytes()));
    }

    void aReferenceShowsWhereAnEdgeIsWrong() {
        m_files.save("blurred.npy", blurOf(KernelFiles::plane, sampleCell));
        const QString reference = " --reference blurred.npy";
        const Answer right = run("plane.npy --kernel blur.cu" + reference);
        QCOMPARE(right.status, 0);
        QCOMPARE(right["mismatches"], 0);
        QCOMPARE(right["elements"], 37 * 50);
        const Answer wrong = run("plane.npy --kernel blur-edge.cu" + reference);
        QCOMPARE(wrong.status, 1);
        QCOMPARE(wrong["box"], (QJsonArray{QJsonArray{0, 48}, QJsonArray{36, 49}}));
    }

    void aStrayAccessIsAnErrorAndWritesNoResult() {
        const Answer answer = run("plane.npy --kernel others.cu:stray --output stray.npy");
        QCOMPARE(answer.status, 1);
        QCOMPARE(answer["findings"][0]["severity"], "error");
        QCOMPARE(answer["findings"][0]["kind"] == "gpu-fault", device() == "gpu");
        QVERIFY(!std::filesystem::exists(m_files.path("stray.npy")));
    }

    void aSlowKernelIsStoppedAtItsLimit() {
        // A GPU takes a few seconds over this chain, and the simulated device far longer.
        m_files.write("slow.cu", "__global__ void slow(volatile float* cells, int n) {\n"
                                 "    for (int round = 0; round < 10000000; ++round)\n"
                                 "        cells[threadIdx.x] = cells[threadIdx.x] + 1;\n"
                                 "}\n");
        const Answer answer = run("plane.npy --kernel slow.cu --time-limit 0.5");
        QCOMPARE(answer.status, 2);
        QCOMPARE(answer["outcome"], "stopped");
        QVERIFY2(answer.errors.contains("--time-limit"), qPrintable(answer.errors));
    }

    void aRaceLeavesOutTheKernelThatDisagrees() {
        const Answer answer = m_files.strideview(
            "bench plane.npy --kernel product.cu --arg B=second.npy --json --device " + device());
        QCOMPARE(answer.status, 1);
        const QJsonArray kernels = answer["kernels"].toArray();
        QCOMPARE(kernels.size(), 3);
        QCOMPARE(kernels[0]["rank"], 1);
        QVERIFY(kernels[1]["share_of_ceiling"].toDouble() > 0);
        QCOMPARE(kernels[2]["name"], "oneTermShort");
        QVERIFY2(kernels[2]["skipped"].toString().contains("differ"), answer.output);
    }
};

class KernelResultsOnGpuTest : public KernelResultsTest {
    Q_OBJECT

protected:
    [[nodiscard]] QString device() const override { return "gpu"; }
};

const bool kernelResultsSuite = registerSuite<KernelResultsTest>("KernelResultsTest");
const bool kernelResultsOnGpuSuite =
    registerSuite<KernelResultsOnGpuTest>("KernelResultsOnGpuTest");

} // namespace strideview::test

#include "kernel_results_test.moc"
