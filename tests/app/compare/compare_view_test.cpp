#include "app/bench/bench_text.h"
#include "app/charts/bar_chart.h"
#include "app/charts/line_chart.h"
#include "app/compare/chart_board.h"
#include "app/compare/compare_view.h"
#include "app/compare/results_page.h"
#include "app/live/live_controller.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"
#include "tests/support/window_driver.h"

#include <QAction>
#include <QLabel>
#include <QTest>

namespace strideview::test {

/// The window on the Compare view, with a small matrix measured.
struct Comparing : WindowDriver {
    explicit Comparing(const char* file = "counting.csv")
        : WindowDriver({.file = sampleFile(file).c_str(), .device = DeviceChoice::Simulated}) {
        press(Qt::Key_4, Qt::ControlModifier);
    }

    CompareView& view() { return window().compare(); }
    ResultsPage& page() { return *window().findChild<ResultsPage*>(); }
    BarChart& bars(Cost cost) { return page().board().bars(cost); }
    LineChart& lines(Cost cost) { return page().board().lines(cost); }

    QStringList rowNames() {
        QStringList names;
        for (const BarRow& row : bars(Cost::Kernel).plot().rows) {
            names << row.name;
        }
        return names;
    }

    void sweep(const QString& sizes) {
        click("compareSweep");
        type("sweepSizes", sizes);
    }
};

class CompareViewTest : public QObject {
    Q_OBJECT

private slots:
    void theSampleIsMeasuredWhenShownAndNotBefore() {
        WindowDriver ui({.device = DeviceChoice::Simulated});
        CompareView& view = ui.window().compare();
        QVERIFY(!view.report());
        const auto stop = connect(&view, &View::statusChanged, this, [&view] {
            if (view.report()) {
                view.job().cancel();
            }
        });
        ui.click("compareTab");
        disconnect(stop);
        QCOMPARE(ui.text("title"), "Sample · 500 × 500 float32");
        QVERIFY(view.report() && !view.complete());
        QVERIFY(ui.text("compareNotes").contains("Measuring was stopped"));

        // What was still on its way is dropped, and a stop by the user holds.
        const auto stopped = view.report();
        ui.press(Qt::Key_1, Qt::ControlModifier);
        ui.press(Qt::Key_4, Qt::ControlModifier);
        QCOMPARE(view.report(), stopped);
    }

    void theChartsShowWhatWasMeasured() {
        Comparing ui;
        QVERIFY(ui.view().complete());
        const SizeResult size = ui.view().report()->sizes.at(0);
        QCOMPARE(ui.rowNames().size(), 7);
        QVERIFY(ui.text("headline").startsWith("Round trip: "));
        for (std::size_t row = 0; row < size.candidates.size(); ++row) {
            const CandidateResult& result = size.candidates[row];
            for (const Cost cost : {Cost::Allocation, Cost::Upload, Cost::Kernel, Cost::Download}) {
                const auto& bars = ui.bars(cost).plot().rows.at(row).bars;
                for (std::size_t form = 0; form < bars.size(); ++form) {
                    const auto& time = result.time(phasesOf(cost).at(form));
                    QCOMPARE(bars[form].has_value(), time.has_value());
                    QVERIFY(!time || (bars[form]->parts.at(0) == time->median &&
                                      bars[form]->whisker->high == time->upperQuartile));
                }
            }
            QCOMPARE(ui.bars(Cost::Calls).plot().rows[row].bars[0]->text.toULongLong(),
                     result.calls.total());
            QCOMPARE(ui.bars(Cost::Bytes).plot().rows[row].bars[0]->parts.at(2),
                     static_cast<double>(result.bytes.tables));
        }
        const BarChart& upload = ui.bars(Cost::Upload);
        QCOMPARE(upload.plot().limit, size.ceilings.pinnedUpload->median);
        QCOMPARE(upload.subtitle(),
                 QString::fromStdString(ui.view().report()->device.name) + ": CPU time");
        const QString tip = upload.tipAt(upload.laneOf(2, 1).center().toPoint());
        QVERIFY(tip.contains("jagged · Upload, pinned") && tip.contains("Samples"));

        QVERIFY(ui.text("verdict").startsWith("Kernel: "));
        ui.press(Qt::Key_Right);
        QVERIFY(ui.text("verdict").startsWith("Download, pageable: "));
        QTest::mouseClick(ui.bars(Cost::Calls).viewport(), Qt::LeftButton);
        QVERIFY(ui.text("verdict").contains(" in jagged."));
    }

    void aStackIsRotatedAlsoWithATexturePerImage() {
        Comparing ui("fortran_big_c16.npy");
        QCOMPARE(ui.bars(Cost::Kernel).title(), "Kernel: rotate");
        QCOMPARE(ui.rowNames(), QStringList({"stacked", "stacked-pitched", "stacked-texture",
                                             "texture-per-image"}));
        ui.click("compare-flat");
        QCOMPARE(ui.rowNames().front(), "flat");
    }

    void layoutsThatCannotTakePartAreListed() {
        const Scratch scratch;
        Comparing ui;
        ui.window().loader().openFile(scratch.write("r.csv", "1,2,3\n4\n5,6\n").c_str(), {},
                                      {.ragged = true});
        ui.settle();
        QCOMPARE(ui.rowNames(), QStringList({"jagged", "jagged-slab"}));
        QVERIFY(ui.text("compareNotes").contains("Without flat, pitched, stacked"));
        ui.choose("compareKernel", "rotate");
        QCOMPARE(ui.text("promptTitle"), "No layout can take part");
        QVERIFY(!ui.view().report());
    }

    void aSweepHasALineForEachLayoutAndBarsForEachSize() {
        Comparing ui;
        const auto ofMatrix = ui.view().report();
        ui.sweep("16, 4x");
        QVERIFY(ui.text("promptText").startsWith("'4x' is not a size"));
        QVERIFY(!ui.view().report() && !ui.page().isVisible());
        ui.sweep("16, 4x8");
        const auto report = ui.view().report();
        const LinePlot& plot = ui.lines(Cost::Upload).plot();
        QCOMPARE(plot.lines.size(), 7);
        QCOMPARE(plot.columns.at(0).label, "4×8");
        QCOMPARE(plot.limit.at(1).y, report->sizes[0].ceilings.pinnedUpload->median);
        const CandidateResult& jagged = report->sizes[0].candidates.at(2);
        QCOMPARE(plot.lines[2].points.at(1).y, jagged.time(Phase::UploadPageable)->median);
        ui.click("sweepPinned");
        QCOMPARE(plot.lines[2].points.at(1).y, jagged.time(Phase::UploadPinned)->median);
        QVERIFY(ui.text("headline").startsWith("Round trip at 16 × 16: "));

        LineChart& chart = ui.lines(Cost::Upload);
        QTest::mouseClick(chart.viewport(), Qt::LeftButton, {}, {60, chart.height() / 2});
        QVERIFY(ui.bars(Cost::Upload).isVisible());
        QVERIFY(ui.text("headline").startsWith("Round trip at 4 × 8: "));
        ui.press(Qt::Key_Escape);
        QVERIFY(chart.isVisible());

        ui.click("compareMatrix");
        QCOMPARE(ui.view().report(), ofMatrix);
        ui.click("compareSweep");
        QCOMPARE(ui.view().report(), report);
    }

    void oldFiguresNeverStandForANewMatrixOrKernel() {
        const Scratch scratch;
        Comparing ui;
        ui.choose("compareKernel", "transpose");
        QCOMPARE(ui.view().report()->sizes.at(0).kernel, Kernel::Transpose);

        // Too many rows to be measured unasked.
        std::string tall;
        for (int row = 0; row < 3000; ++row) {
            tall += "1,2\n";
        }
        ui.open(scratch.write("tall.csv", tall));
        QVERIFY(!ui.view().report() && !ui.page().isVisible());
        QVERIFY(ui.find("measureNow")->isVisible());
        QVERIFY(!ui.window().findChild<QAction*>("exportCSV")->isEnabled());

        ui.press(Qt::Key_1, Qt::ControlModifier);
        ui.open(scratch.write("small.csv", "1,2\n3,4\n"));
        QVERIFY(!ui.view().report());
        ui.press(Qt::Key_4, Qt::ControlModifier);
        QCOMPARE(ui.view().report()->sizes.at(0).name, "small.csv");
    }

    void measuringWaitsForOtherWorkAndEndsWhenHidden() {
        Comparing ui;
        bool disturbed = true;
        int asked = 0;
        ui.view().setDisturbance([&] { return ++asked > 0 && disturbed; });
        QTest::keyClick(ui.window().windowHandle(), Qt::Key_Space);
        QTRY_VERIFY(asked > 2);
        QVERIFY(!ui.view().report() && ui.text("status").startsWith("Waiting"));
        ui.press(Qt::Key_2, Qt::ControlModifier);
        QVERIFY(!ui.view().job().running());

        disturbed = false;
        ui.live().setRunning(true);
        ui.press(Qt::Key_4, Qt::ControlModifier);
        QVERIFY(ui.view().complete() && ui.live().run().state() != LiveState::Running);
    }

    void withAProgramOpenItMeasuresTheLastMatrix() {
        Comparing ui;
        const auto report = ui.view().report();
        ui.press(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(!ui.view().isVisible());
        ui.press(Qt::Key_4, Qt::ControlModifier);
        QCOMPARE(ui.view().report(), report);
        QVERIFY(ui.text("title").startsWith("counting.csv"));
        QVERIFY(ui.find("measure")->isVisible() && ui.find("device")->isVisible());
        QVERIFY(!ui.find("closeFile")->isVisible());
        ui.press(Qt::Key_1, Qt::ControlModifier);
        QVERIFY(!ui.find("measure")->isVisible() && !ui.find("device")->isVisible());
    }

    void resultsExportAsCsvJsonAndPng() {
        const Scratch scratch;
        Comparing ui;
        const auto report = ui.view().report();
        ui.answering({scratch.path("a").c_str()},
                     [&] { ui.press(Qt::Key_S, Qt::ControlModifier); });
        QCOMPARE(contentsOf(scratch.path("a.csv")), csvOf(*report));
        ui.answering({scratch.path("a").c_str()},
                     [&] { ui.window().findChild<QAction*>("exportJSON")->trigger(); });
        QCOMPARE(contentsOf(scratch.path("a.json")), jsonTextOf(*report));
        ui.answering({scratch.path("a").c_str()},
                     [&] { ui.press(Qt::Key_E, Qt::ControlModifier); });
        QVERIFY(QImage(scratch.path("a.png").c_str()).width() > 900);

        ui.window().saver().exportMeasurements(scratch.path("missing/a.csv").c_str());
        ui.settle();
        QVERIFY(ui.text("bannerText").contains("missing/a.csv"));
        QCOMPARE(scratch.fileCount(), 3);
    }
};

const bool compareViewSuite = registerSuite<CompareViewTest>("CompareViewTest");

} // namespace strideview::test

#include "compare_view_test.moc"
