#include "core/own_kernel/compilation.h"
#include "core/own_kernel/expression.h"
#include "core/program/installation.h"
#include "tests/app/kernel/kernel_files.h"
#include "tests/support/suites.h"

#include <QJsonArray>
#include <QTest>

namespace strideview::test {

/// What `run --kernel FILE.cu` guesses, asks and refuses, and `diff`.
class KernelCommandsTest : public QObject {
    Q_OBJECT

    [[nodiscard]] Answer run(const QString& arguments) const {
        return m_files.strideview("run " + arguments + " --device simulated");
    }

    KernelFiles m_files;

private slots:
    void expressionsFollowC() {
        const Shape shape = Shape::stack(2, 30, 50);
        const auto valueOf = [&](const char* text) {
            return static_cast<double>(evaluate(text, shape).value);
        };
        QCOMPARE(valueOf("(columns + 15) / 16"), 4.0);
        QCOMPARE(valueOf("count - slices * rows % 7"), 2996.0);
        QCOMPARE(valueOf("-1.0 / 4"), -0.25);
        for (const char* wrong : {"", "rows +", "(rows", "width", "1 / 0", "rows rows"}) {
            QVERIFY2(refusal([&] { valueOf(wrong); }) != "(not refused)", wrong);
        }
        QVERIFY(refusal([&] { valueOf(std::string(100'000, '(').c_str()); }) != "(not refused)");
    }

    void theGuessesAreReported() {
        const Answer answer = run("plane.npy --kernel blur.cu --block 32,4 --json");
        QStringList values;
        for (const QJsonValue argument : answer["arguments"].toArray()) {
            values << argument["name"].toString() + "=" + argument["value"].toString();
        }
        QCOMPARE(values, (QStringList{"in=input", "out=empty:rows x columns", "width=columns",
                                      "height=rows"}));
        QCOMPARE(answer["grid"], (QJsonArray{2, 10, 1}));
        QCOMPARE(answer["result"], "out");
    }

    void nvrtcAndClangDescribeKernelsAlike() {
        if (findNvcc().isEmpty()) {
            QSKIP("there is no CUDA toolkit");
        }
        for (const char* name : {"layouts.cu", "colour.cu", "product.cu", "solve.cu"}) {
            // nvcc stands in if NVRTC fails, which must not happen here without being noticed.
            const std::string guard =
                name == std::string("solve.cu")
                    ? ""
                    : "#if !defined(__clang__) && !defined(__CUDACC_RTC__)\n#error\n#endif\n";
            const auto described = [&](const std::string& capability) {
                const ProgramRequest request{
                    m_files.file(name),
                    QString::fromStdString(contentsOf(m_files.path(name)) + guard)};
                std::map<std::string, std::vector<std::string>> all;
                for (const Signature& kernel :
                     compileKernels(request, {.computeCapability = capability}).signatures) {
                    all[kernel.name] = {std::to_string(kernel.traits.axes())};
                    for (const Parameter& each : kernel.parameters) {
                        all[kernel.name].push_back(
                            each.name + std::to_string(static_cast<int>(each.kind)) +
                            (each.type ? std::string(nameOf(*each.type)) : "") +
                            std::to_string(each.lanes) + (each.pointsToConst ? "const" : ""));
                    }
                }
                return all;
            };
            const auto byClang = described("");
            QVERIFY(byClang.size() > 1);
            QVERIFY2(described("9.0") == byClang, name);
        }
    }

    void whatCannotRunIsRefusedWithTheReason_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("words");
        const auto refuses = [](const char* arguments, const char* words) {
            QTest::newRow(arguments) << arguments << words;
        };
        m_files.write("broken.cu", "__global__ void k(float* a) {\n    a[0] = b;\n}\n");
        m_files.write("bytes.cu", "__global__ void k(signed char* a) { a[0] = 1; }\n");
        refuses("plane.npy --kernel others.cu:saxpy", "add --arg a=NUMBER");
        refuses("plane.npy --kernel product.cu:naive", "add --arg B=FILE");
        refuses("plane.npy --kernel others.cu:ofStruct",
                "Matrix m: Strideview cannot make a value");
        refuses("plane.npy --kernel layouts.cu", "name one, as in --kernel layouts.cu:");
        refuses("plane.npy --kernel layouts.cu:missing", "has no kernel named missing");
        refuses("plane.npy --kernel others.cu:add", "give its arguments");
        refuses("plane.npy --kernel blur.cu --layout jagged", "plain pointers and no pitch");
        refuses("plane.npy --kernel blur.cu --arg depth=3", "depth");
        refuses("plane.npy --kernel blur.cu --arg width=2.5", "does not fit in int");
        refuses("plane.npy --kernel blur.cu --block 64,64", "1,024 threads");
        refuses("plane.npy --kernel blur.cu --program blur.cu", "overwrite the kernel's own file");
        refuses("plane.npy --kernel blur.cu --reference stack.npy", "5 × 19 × 21");
        refuses("plane.npy --kernel broken.cu", "broken.cu:2:12: error");
        refuses("photo.png --kernel bytes.cu", "does not fit");
        refuses("plane.npy --kernel solve.cu --iterations 2", "--iterations needs a result");
        refuses("plane.npy --kernel texture.cu:fetch", "only a real GPU");
    }

    void whatCannotRunIsRefusedWithTheReason() {
        QFETCH(const QString, arguments);
        QFETCH(const QString, words);
        const Answer answer = run(arguments);
        QCOMPARE(answer.status, 2);
        QVERIFY2(answer.errors.contains(words), qPrintable(answer.errors));
    }

    void aFindingHasTheLineInTheKernelsFile() {
        const Answer answer = run("plane.npy --kernel others.cu:unguarded --trace t.svt --json");
        QCOMPARE(answer.status, 1);
        QCOMPARE(answer["findings"][0]["kind"], "out-of-bounds");
        QCOMPARE(answer["findings"][0]["file"], "others.cu");
        QCOMPARE(answer["findings"][0]["line"], 32);
        QCOMPARE(m_files.strideview("export t.svt --output t.svg").status, 0);
    }

    void diffTellsHowManyCellsDifferAndWhere() {
        m_files.save("changed.npy", floatsOf(KernelFiles::plane, [](int, int row, int column) {
                         return sampleCell(0, row, column) + (row == 3 && column == 40 ? 0.25 : 0) +
                                (row == 20 && column == 7 ? 0.5 : 0);
                     }));
        const Answer answer = m_files.strideview("diff plane.npy changed.npy --json");
        QCOMPARE(answer.status, 1);
        QCOMPARE(answer["mismatches"], 2);
        QCOMPARE(answer["max_abs"], 0.5);
        QCOMPARE(answer["first"], (QJsonArray{3, 40}));
        QCOMPARE(answer["worst"], (QJsonArray{20, 7}));
        QCOMPARE(answer["box"], (QJsonArray{QJsonArray{3, 7}, QJsonArray{20, 40}}));
        QCOMPARE(m_files.strideview("diff plane.npy changed.npy --atol 0.3 --json")["mismatches"],
                 1);
        QCOMPARE(m_files.strideview("diff plane.npy changed.npy --atol 0.5").status, 0);
        QCOMPARE(m_files.strideview("diff plane.npy stack.npy").status, 2);
        QCOMPARE(m_files.strideview("diff plane.npy absent.npy").status, 2);
    }

    void diffNamesAToleranceThatAcceptsRounding() {
        m_files.save("rounded.npy", floatsOf(KernelFiles::plane, [](int, int row, int column) {
                         return sampleCell(0, row, column) * (1 + 2e-7);
                     }));
        const Answer answer = m_files.strideview("diff plane.npy rounded.npy");
        QCOMPARE(answer.status, 1);
        const QString tolerance = answer.errors.section("--rtol ", 1).section(' ', 0, 0);
        QCOMPARE(m_files.strideview("diff plane.npy rounded.npy --rtol " + tolerance).status, 0);
    }
};

const bool kernelCommandsSuite = registerSuite<KernelCommandsTest>("KernelCommandsTest");

} // namespace strideview::test

#include "kernel_commands_test.moc"
