#include "app/jobs/trace_jobs.h"
#include "app/steps/run_options.h"
#include "app/steps/step_list.h"
#include "app/steps/steps_canvas.h"
#include "app/steps/steps_view.h"
#include "tests/support/scenes.h"
#include "tests/support/suites.h"
#include "tests/support/traces.h"
#include "tests/support/window_driver.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QComboBox>
#include <QHelpEvent>
#include <QTest>
#include <QToolTip>

namespace strideview::test {

class StepsViewTest : public QObject {
    Q_OBJECT

private slots:
    void opensOnTheSampleAlreadyLaidOut() {
        WindowDriver ui;
        QCOMPARE(ui.text("title"), "Sample · 5 × 3 float32");
        QCOMPARE(cellsLooking(ui.scene(), CellLook::Value).size(), 4 * 15);
        QCOMPARE(ui.text("call"),
                 "cudaMemcpy2D(d_a, dpitch 512, h_a, spitch 12, width 12, height 5, HostToDevice)");
        QCOMPARE(ui.text("result"), "cudaSuccess · 60 B");
    }

    void rotateTakesItsAngleFromTheSideBar() {
        WindowDriver ui;
        QVERIFY(!ui.find("angle")->isVisible());
        ui.choose("kernel", "rotate");
        ui.type("angle", "180");
        const Trace& trace = ui.playhead().plan()->trace();
        const auto launch = std::ranges::find(trace.groups(), "rotate <<<…>>>", &StepGroup::label);
        QVERIFY(launch != trace.groups().end());
        QCOMPARE(trace.step(launch->first).arguments.back().value, "angle 180°");
    }

    void aRaggedListIsGivenChoicesThatWorkUntilItGoes() {
        RunOptions options;
        options.findChild<QComboBox*>("kernel")->setCurrentText("fft");
        const RunRequest before = options.request();
        options.suit(Matrix::ragged({1, 2}, ElementType::Float32));
        QVERIFY(options.request().layouts == std::vector{Layout::Jagged});
        QVERIFY(options.request().kernel == Kernel::Copy);
        QVERIFY(!options.findChild<QWidget*>("pitched")->isEnabled());
        options.suit({Shape::matrix(2, 2), ElementType::Float32});
        QVERIFY(options.request() == before);
    }

    void keysWalkEveryStepBothWays() {
        WindowDriver ui;
        ui.press(Qt::Key_Home);
        QCOMPARE(ui.text("stepCounter"), "Step 1 of 76");
        std::vector<Position> path{ui.playhead().position()};
        while (path.back().step < 75) {
            ui.press(Qt::Key_Right);
            QVERIFY(!ui.text("caption").isEmpty());
            path.push_back(ui.playhead().position());
        }
        QCOMPARE(path.size(), 76U + 2 * 4); // two copies have five rows each
        ui.press(Qt::Key_Right);
        for (; !path.empty(); path.pop_back()) {
            QVERIFY(ui.playhead().position() == path.back());
            ui.press(Qt::Key_Left);
        }
        ui.press(Qt::Key_PageDown);
        QCOMPARE(ui.text("call"), "h_rows[4] = malloc(12)");
        ui.press(Qt::Key_PageUp);
        QCOMPARE(ui.text("call"), "h_rows = malloc(40)");
        ui.press(Qt::Key_End);
        QCOMPARE(ui.text("stepCounter"), "Step 76 of 76");
    }

    void aCopyIsAnimatedBackwardsAndForwards() {
        WindowDriver ui;
        for (const Qt::Key key : {Qt::Key_Left, Qt::Key_Right}) {
            std::vector<double> progress;
            const auto watch = connect(&ui.playhead(), &Playhead::frameChanged, this, [&] {
                if (ui.playhead().frame().position.row == 4) {
                    progress.push_back(ui.playhead().frame().progress);
                }
            });
            ui.press(key);
            ui.finishAnimation();
            disconnect(watch);
            const bool back = key == Qt::Key_Left;
            QCOMPARE(progress.front(), back ? 1 : 0);
            QCOMPARE(progress.back(), back ? 0 : 1);
            QCOMPARE(cellsLooking(ui.scene(), CellLook::NeverWritten).size(), back ? 3 : 0);
        }
    }

    void playRunsToTheEndAndSpacePauses() {
        WindowDriver ui;
        ui.press(Qt::Key_Space);
        QVERIFY(ui.playhead().playing());
        ui.press(Qt::Key_Space);
        QVERIFY(!ui.playhead().playing());
        ui.choose("speed", "4×");
        ui.press(Qt::Key_End);
        ui.press(Qt::Key_Left, {}, 4);
        ui.click("play");
        QTRY_VERIFY_WITH_TIMEOUT(!ui.playhead().playing(), 120'000);
        QCOMPARE(ui.playhead().position().step, 75U);
    }

    void theScrubberAndTheListSeek() {
        WindowDriver ui;
        ui.click("scrubber");
        QCOMPARE(ui.playhead().position().step, 0U);
        auto* list = ui.find<StepList>("stepList");
        const QAbstractItemModelTester tester(
            list->model(), QAbstractItemModelTester::FailureReportingMode::QtTest);
        const QModelIndex loop = list->model()->index(4, 0);
        QCOMPARE(loop.data().toString(), "cudaMalloc d_rows[i]");
        QCOMPARE(loop.data(StepListModel::countRole).toString(), "× 5");
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(loop).center());
        QVERIFY(list->isExpanded(loop));
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualRect(list->model()->index(2, 0, loop)).center());
        QCOMPARE(ui.text("call"), "cudaMalloc(&h_ptrs[2], size 12)");
        ui.type("rows", "7");
        QCOMPARE(loop.model()->index(4, 0).data(StepListModel::countRole).toString(), "× 7");
    }

    void aLoopListsTheRowsThatItReallyAllocates() {
        const auto list =
            std::make_shared<const Matrix>(Matrix::ragged({0, 2, 0, 9}, ElementType::Int32));
        const auto plan = std::make_shared<const Plan>(
            recordMatrix("test", list, {{Layout::Jagged}}, DeviceChoice::Auto).trace);
        StepListModel model;
        model.setPlan(plan);
        const QModelIndex loop = model.entryOf(stepLabelled(plan->trace(), "cudaMalloc d_rows[i]"));
        QCOMPARE(model.rowCount(loop), 2);
        QCOMPARE(model.index(0, 0, loop).data().toString(), "cudaMalloc d_rows[1]");
        QCOMPARE(model.index(1, 0, loop).data().toString(), "cudaMalloc d_rows[3]");
    }

    void aClickSelectsAndHoverTellsAll() {
        WindowDriver ui;
        StepsCanvas& canvas = ui.window().steps().canvas();
        const QPoint point = ui.cellPoint("8", 3);
        QTest::mouseClick(&canvas, Qt::LeftButton, {}, point);
        QCOMPARE(cellTexts(ui.scene(), &SceneCell::selected), QStringList(4, "8"));
        ui.press(Qt::Key_Down, Qt::ShiftModifier);
        QCOMPARE(cellTexts(ui.scene(), &SceneCell::selected), QStringList(4, "11"));
        ui.press(Qt::Key_Escape);
        QVERIFY(cellTexts(ui.scene(), &SceneCell::selected).isEmpty());

        QHelpEvent hover(QEvent::ToolTip, point, canvas.mapToGlobal(point));
        QApplication::sendEvent(&canvas, &hover);
        for (const char* fact : {"[2][1] in d_a", "value    8", "0x41000000", "1,028 B",
                                 "address  0x", "in step 22"}) {
            QVERIFY2(QToolTip::text().contains(fact), fact);
        }
        QToolTip::hideText();
    }

    void aClickOpensAFold() {
        WindowDriver ui;
        ui.type("rows", "101");
        QVERIFY(!cellsLooking(ui.scene(), CellLook::Value).contains("157"));
        QTest::mouseClick(&ui.window().steps().canvas(), Qt::LeftButton, {},
                          ui.cellPoint("… 95 more"));
        QVERIFY(cellTexts(ui.scene(), &SceneCell::selected).contains("157"));
    }

    void editingTheSampleRedrawsAndKeepsTheStep() {
        WindowDriver ui;
        ui.press(Qt::Key_Left, {}, 2);
        ui.type("columns", "129");
        QCOMPARE(
            ui.text("call"),
            "cudaMemcpy2D(d_a, dpitch 1024, h_a, spitch 516, width 516, height 5, HostToDevice)");
        QVERIFY(ui.text("caption").startsWith("Row 2 "));
        ui.choose("elementType", "float64");
        QVERIFY(textsOf(ui.scene()).contains("d_a : double[5][129], pitch 1,536 B"));
        ui.press(Qt::Key_Right);
        QVERIFY(ui.text("caption").startsWith("Row 3 "));
    }

    void layoutsAndKernelsCanBeChosen() {
        WindowDriver ui;
        ui.click("jagged");
        ui.click("pitched");
        QVERIFY(!ui.playhead().plan());
        ui.press(Qt::Key_Right);
        ui.click("stacked-pitched");
        ui.type("slices", "2");
        QVERIFY(ui.text("call").startsWith("cudaMemcpy3D(d_a"));
        ui.choose("kernel", "transpose");
        ui.press(Qt::Key_Right, {}, 2);
        QCOMPARE(ui.text("call"), "transpose<<<(1,1,2), (32,8)>>>(d_a, d_out)");
    }

    void thePictureFollowsTheStepAndCanBeZoomedPannedAndFitted() {
        WindowDriver ui;
        StepsCanvas& canvas = ui.window().steps().canvas();
        ui.press(Qt::Key_PageDown, {}, 2);
        ui.finishAnimation();
        QVERIFY(QRectF(canvas.rect())
                    .contains(canvas.sceneToWidget().mapRect(ui.scene().outlines.at(0))));

        const double zoom = canvas.sceneToWidget().m11();
        ui.press(Qt::Key_Plus, {}, 3);
        QVERIFY(canvas.sceneToWidget().m11() > 1.9 * zoom);
        const double left = canvas.sceneToWidget().dx();
        QTest::mousePress(&canvas, Qt::LeftButton, {}, {300, 200});
        QTest::mouseMove(&canvas, {340, 200});
        QTest::mouseRelease(&canvas, Qt::LeftButton, {}, {340, 200});
        QCOMPARE(canvas.sceneToWidget().dx(), left + 40);
        ui.click("fit");
        QCOMPARE(textsOf(ui.scene()).filter(" · ").size(), 4);
    }
};

const bool stepsViewSuite = registerSuite<StepsViewTest>("StepsViewTest");

} // namespace strideview::test

#include "steps_view_test.moc"
