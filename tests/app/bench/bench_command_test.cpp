#include "core/device/gpu.h"
#include "tests/support/command_run.h"
#include "tests/support/suites.h"

#include <QJsonArray>
#include <QTest>
#include <csignal>

namespace strideview::test {

class BenchCommandTest : public QObject {
    Q_OBJECT

    static constexpr const char* table = "1,2,3\n4,5,6\n7,8,9\n1,3,5\n";

    Answer bench(const QString& arguments, rlim_t addressSpace = RLIM_INFINITY) {
        return CommandRun(*m_scratch, "bench " + arguments, addressSpace).finish();
    }

    QByteArray file(const char* name) {
        return QByteArray::fromStdString(contentsOf(m_scratch->path(name)));
    }

    std::unique_ptr<Scratch> m_scratch;

private slots:
    void init() {
        m_scratch = std::make_unique<Scratch>();
        m_scratch->write("m.csv", table);
        m_scratch->write("out.csv", "kept");
    }

    void aMatrixIsMeasuredAsItIs() {
        const Answer answer = bench("./m.csv --layout jagged,flat --kernel transpose --dtype int16 "
                                    "--repeats 4 --json --output out.json");
        QCOMPARE(answer.status, 0);
        QCOMPARE(answer.errors, "");
        QCOMPARE(answer["device"], surveyGpus().gpus.empty() ? "simulated" : "gpu");
        const QJsonValue size = answer["sizes"][0];
        QVERIFY(answer["targets"].isUndefined());
        QCOMPARE(size["matrix"], "m.csv");
        QCOMPARE(size["shape"], QJsonArray({4, 3}));
        QCOMPARE(size["dtype"], "int16");
        QCOMPARE(size["kernel"], "transpose");
        QCOMPARE(size["layouts"].toArray().size(), 2);
        QCOMPARE(size["layouts"][0]["calls"]["upload"], 4);
        QCOMPARE(size["layouts"][1]["times"]["kernel_tuned"]["samples"], 4);
        QCOMPARE(QJsonDocument::fromJson(file("out.json")), QJsonDocument::fromJson(answer.output));
    }

    void aSweepPrintsTablesAndWritesCsv() {
        const Answer answer = bench("--sizes 8,3x4x5 --device simulated --output out.csv");
        QCOMPARE(answer.status, 0);
        QVERIFY(answer.output.startsWith("Simulated GPU."));
        QVERIFY(answer.output.contains("\nrelax on 8 × 8 float32\n"));
        QVERIFY(answer.output.contains("\nrotate by 30° on 3 × 4 × 5 float32\n"));
        QVERIFY(file("out.csv").contains(
            "\nsimulated,Simulated GPU,,3,4,5,float32,rotate,30,texture-per-image,total,"));
        QVERIFY(bench("m.csv --angle -45").output.contains("rotate by -45° on m.csv"));
    }

    void withoutArgumentsItMeasuresTheUsualSizesThatFit() {
        const Answer answer = bench("--device simulated --repeats 1 --json", rlim_t{1} << 30);
        QCOMPARE(answer.status, 0);
        const QJsonValue sizes = answer["sizes"];
        QCOMPARE(sizes[0]["shape"], QJsonArray({1026, 1026}));
        QVERIFY(sizes[0]["layouts"][3]["times"]["total"].isObject());
        QCOMPARE(sizes[1]["shape"], QJsonArray({8194, 8194}));
        QVERIFY(sizes[1]["layouts"][0]["skipped"].toString().contains("of host memory"));
        QCOMPARE(sizes[2]["shape"][0], 3000);
        QCOMPARE(sizes[2]["layouts"][3]["calls"]["kernel"], 3000);
        QCOMPARE(answer["targets"][0]["skipped"], "it needs a GPU");
    }

    void theTargetsCanBeMeasuredAlone() {
        const Answer answer =
            bench("--targets --device simulated --repeats 1 --json --output out.json");
        QCOMPARE(answer.status, 0);
        QCOMPARE(answer["sizes"], QJsonArray());
        const QJsonValue cpu = answer["targets"].toArray().last();
        QCOMPARE(cpu["name"], "cpu_relax");
        QCOMPARE(cpu["figure"].toDouble(), cpu["reference_time"]["median_ms"].toDouble() /
                                               cpu["time"]["median_ms"].toDouble());
        QCOMPARE(QJsonDocument::fromJson(file("out.json")), QJsonDocument::fromJson(answer.output));
    }

    void ctrlCPrintsWhatIsFinishedAndWritesNothing() {
        CommandRun run(*m_scratch, "bench --sizes 2,4000 --layout flat --repeats 10000 "
                                   "--device simulated --json --output out.csv");
        // Only the second size takes this much memory.
        const auto residentPages = [&] {
            const std::string figures = contentsOf("/proc/" + std::to_string(run.id()) + "/statm");
            return QString::fromStdString(figures).section(' ', 1, 1).toLongLong();
        };
        QTRY_VERIFY_WITH_TIMEOUT(residentPages() * sysconf(_SC_PAGESIZE) > 250'000'000, 300'000);
        QCOMPARE(kill(run.id(), SIGINT), 0);
        const Answer answer = run.finish();
        QCOMPARE(answer.status, 2);
        QCOMPARE(answer.errors, "strideview: cancelled\n");
        QCOMPARE(answer["sizes"].toArray().size(), 1);
        QCOMPARE(file("out.csv"), "kept");
        QCOMPARE(m_scratch->fileCount(), 2);
    }

    void refusals_data() {
        QTest::addColumn<QString>("cause");
        const auto add = [](const char* arguments, const char* cause) {
            QTest::newRow(arguments) << cause;
        };
        add("absent.csv --output out.csv", "absent.csv: No such file");
        add("m.csv --sizes 8", "excludes");
        add("--sizes 1,026", "'026' is not a size");
        add("--sizes 8,2000000 --output out.csv", "is too large");
        add("--sizes 30000 --device simulated --output out.csv", "of host memory");
        add("--layout flat,round", "round");
        add("m.csv --layout texture-per-image", "nothing can be measured: only rotate");
        add("--kernel copy --angle 3", "is for rotate");
        add("--angle inf", "needs a number");
        add("--repeats 0", "above 0");
        add("--repeats 10001", "at most 10,000");
        add("--variable a", "none is given");
        add("m.csv --targets", "excludes");
        add("--interop --layout flat", "excludes");
        add("--interop", "needs a display");
        add("--targets --output out.csv", "the layouts only");
        add("--output no/out.csv", "no/out.csv: cannot be written");
        add("--output out.txt", ".csv and .json files only");
        add("m.csv --output ./m.csv", "would overwrite");
    }

    void refusals() {
        QFETCH(QString, cause);
        const Answer answer =
            bench(QTest::currentDataTag(), cause == "of host memory" ? 1 << 30 : RLIM_INFINITY);
        QCOMPARE(answer.status, 2);
        QVERIFY2(answer.errors.contains(cause), qPrintable(answer.errors));
        QCOMPARE(answer.output, "");
        QCOMPARE(file("m.csv"), table);
        QCOMPARE(file("out.csv"), "kept");
        QCOMPARE(m_scratch->fileCount(), 2);
    }
};

const bool benchCommandSuite = registerSuite<BenchCommandTest>("BenchCommandTest");

} // namespace strideview::test

#include "bench_command_test.moc"
