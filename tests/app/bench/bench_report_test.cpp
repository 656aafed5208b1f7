#include "app/bench/bench_text.h"
#include "app/bench/ranking.h"
#include "app/bench/sampling.h"
#include "app/bench/sizes.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

namespace strideview::test {

/// What is made of samples. The figures are made up.
class BenchReportTest : public QObject {
    Q_OBJECT

    static Timing around(double median, double spread = 0.001) {
        return Timing::of({median - 2 * spread, median, median + 2 * spread});
    }

    /// Of flat, pitched and jagged.
    static SizeResult kernelsOf(const std::vector<Timing>& timings) {
        SizeResult size{.name = "m.csv", .description = "5 × 3 float32", .shape = {1, 5, 3}};
        for (const Timing& timing : timings) {
            size.candidates.push_back({allCandidates.at(size.candidates.size())});
            size.candidates.back().time(Phase::PlainKernel) = timing;
        }
        return size;
    }

    static BenchReport report() {
        SizeResult size = kernelsOf({around(0.25), around(0.252), around(0.5)});
        size.ceilings.deviceCopy = around(0.2);
        size.candidates[1].bytes = {.data = 60, .padding = 2500, .pitch = 512};
        size.candidates.push_back({texturePerImage, "only rotate, \"as such\""});
        return {{"Some GPU", false, 0, "9.0"}, {size}};
    }

    static QStringList csvLines(const BenchReport& report) {
        return QString::fromStdString(csvOf(report)).split('\n', Qt::SkipEmptyParts);
    }

private slots:
    void quartilesAreThoseOfNumPy() {
        const Timing timing = Timing::of({10, 1, 4, 2});
        QCOMPARE((std::array{timing.least, timing.lowerQuartile, timing.median,
                             timing.upperQuartile, timing.most}),
                 (std::array<double, 5>{1, 1.75, 3, 5.5, 10}));
        QCOMPARE(threeDigits(0.0051234), "0.00512");
        QCOMPARE(threeDigits(9.996), "10.0");
        QCOMPARE(threeDigits(1250.4), "1250");
    }

    void worksAreWarmedUpAndTakeTurns() {
        std::string order;
        const auto work = [&order](char name) {
            return [&order, name] {
                order += name;
                return order.size() <= 2 ? 1000.0 : 10.0;
            };
        };
        const std::vector<Timing> timings = timeInTurns({work('a'), work('b')}, {3, 0});
        QCOMPARE(order, "abababab");
        QCOMPARE(timings.at(1).most, 10);
    }

    void slowWorkIsSampledLessOften() {
        std::vector<std::size_t> samples;
        for (const double milliseconds : {0.0, 1.0, 10.0, 30.0, 1000.0}) {
            samples.push_back(
                timeInTurns({[=] { return milliseconds; }}, {std::nullopt, 100}).at(0).samples);
        }
        QCOMPARE(samples, (std::vector<std::size_t>{31, 31, 10, 5, 3}));
    }

    void tiesAreSaidInWords() {
        const auto verdict = [](const std::vector<Timing>& timings) {
            return verdictOn(kernelsOf(timings), Phase::PlainKernel);
        };
        QCOMPARE(verdict({around(0.265), around(0.263), around(0.318)}),
                 "flat and pitched tie at 0.263 to 0.265 ms; jagged takes 1.21 times as long.");
        QCOMPARE(verdict({around(2), around(2), around(1)}),
                 "jagged is fastest at 1.00 ms; flat and pitched tie at 2.00 times as long.");
        QCOMPARE(verdict({around(1, 0.2), around(1.3, 0.2)}),
                 "flat and pitched tie at 1.00 to 1.30 ms.");
        // Each is close to the next, which does not make the last as fast as the first.
        QCOMPARE(verdict({around(1), around(1.02), around(1.04)}),
                 "flat and pitched tie at 1.00 to 1.02 ms; jagged takes 1.04 times as long.");
        QCOMPARE(verdict({around(1)}), "flat takes 1.00 ms.");
        QCOMPARE(verdict({around(0.00551)}), "flat takes 5.51 µs.");
        QCOMPARE(verdict({}), "");
    }

    void ceilingsPinningAndBytesHaveVerdicts() {
        const DeviceInfo gpu = report().device;
        SizeResult size = report().sizes[0];
        QCOMPARE(verdictOnCeiling(size, Phase::PlainKernel),
                 "The best reaches 0.80 of the rate of a device-to-device copy, which takes "
                 "0.200 ms.");
        size.candidates[0].time(Phase::UploadPageable) = around(30);
        size.candidates[0].time(Phase::UploadPinned) = around(5);
        QCOMPARE(verdictOnPinning(size, Phase::UploadPinned, gpu),
                 "Pinned memory makes the upload of flat 6.00 times as fast.");
        QCOMPARE(verdictOnPinning(size, Phase::UploadPinned, DeviceInfo()), "");
        size.candidates[0].bytes.data = 60;
        QCOMPARE(verdictOnBytes(size),
                 "flat wastes nothing; pitched wastes the most, 2,500 B beside 60 B of data.");
    }

    void tablesNameTheDeviceAndTheSkipped() {
        const QString text = QString::fromStdString(tablesOf(report())).simplified();
        QVERIFY(text.startsWith("Some GPU."));
        QVERIFY(text.contains("relax on m.csv, 5 × 3 float32 ms Kernel flat 0.250 ±0% pitched"));
        QVERIFY(text.contains("Kernel: flat and pitched tie"));
        QVERIFY(text.contains("Skipped texture-per-image: only rotate"));
        QVERIFY(!text.contains("CPU times"));
        QVERIFY(tablesOf({}).find("CPU times") != std::string::npos);
    }

    void jsonHoldsTheFiguresAndTheRankings() {
        const QJsonDocument json =
            QJsonDocument::fromJson(QByteArray::fromStdString(jsonTextOf(report())));
        QCOMPARE(json["device"], "gpu");
        QCOMPARE(json["device_name"], "Some GPU");
        const QJsonValue size = json["sizes"][0];
        QCOMPARE(size["shape"], QJsonArray({5, 3}));
        QCOMPARE(size["ceilings"]["device_copy"]["median_ms"], 0.2);
        QCOMPARE(size["layouts"][2]["times"]["kernel"]["share_of_ceiling"], 0.4);
        QVERIFY(size["layouts"][2]["times"]["kernel_tuned"].isNull());
        QCOMPARE(size["layouts"][1]["memory"]["wasted_bytes"], 2500);
        QCOMPARE(size["layouts"][3]["skipped"], "only rotate, \"as such\"");
        QCOMPARE(size["rankings"]["kernel"]["places"][0], QJsonArray({"flat", "pitched"}));
        QCOMPARE(size["rankings"]["kernel"]["places"][1][0], "jagged");
    }

    void csvHasARowForEachFigure() {
        const QStringList lines = csvLines(report());
        QCOMPARE(lines.size(), 6);
        const auto cell = [&](int line, const char* column) {
            return lines[line].split(',').value(lines[0].split(',').indexOf(column), "(none)");
        };
        QCOMPARE(cell(2, "device_name"), "Some GPU");
        QCOMPARE(cell(2, "layout"), "pitched");
        QCOMPARE(cell(2, "median_ms"), "0.252");
        QCOMPARE(cell(2, "ties_with"), "flat");
        QCOMPARE(cell(2, "wasted_bytes"), "2500");
        QCOMPARE(cell(3, "place"), "2");
        QCOMPARE(cell(3, "share_of_ceiling"), "0.4");
        QVERIFY(lines[4].contains(",\"only rotate, \"\"as such\"\"\","));
        QCOMPARE(cell(5, "phase"), "device_copy");
    }

    void aFileNameIsNoFormula() {
        BenchReport named = report();
        for (const std::string name : {"=1+1.csv", "+1.csv", "-1.csv", "@A1.csv", " =1.csv"}) {
            named.sizes[0].name = name;
            QCOMPARE(csvLines(named)[1].split(',')[2].toStdString(), "'" + name);
        }
        named.sizes[0].name = "a,=1.csv";
        QVERIFY(csvLines(named)[1].startsWith("gpu,Some GPU,\"a,=1.csv\",1,5,3,"));
    }

    void sizesAreReadAsPeopleTypeThem() {
        QCOMPARE(parseSizes("256, 100 X 200,30×4x5"),
                 (std::vector{Shape::matrix(256, 256), Shape::matrix(100, 200),
                              Shape::stack(30, 4, 5)}));
        for (const char* list : {"", "0", "1,026", "2x", "-3", "1.5", "1x2x3x4", "64 128"}) {
            QVERIFY2(refusal([&] { parseSizes(list); }).find("is not a size") != std::string::npos,
                     list);
        }
        QVERIFY(refusal([] { parseSizes("99999999999999999999"); }).ends_with(" elements"));
        QCOMPARE(refusal([] { parseSizes(QString("1,").repeated(64).toStdString() + "1"); }),
                 "a sweep has at most 64 sizes, not 65");
    }
};

const bool benchReportSuite = registerSuite<BenchReportTest>("BenchReportTest");

} // namespace strideview::test

#include "bench_report_test.moc"
