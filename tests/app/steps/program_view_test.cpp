#include "app/steps/scene/threads.h"
#include "app/steps/scrubber.h"
#include "app/steps/step_list_model.h"
#include "app/steps/steps_canvas.h"
#include "app/steps/steps_view.h"
#include "tests/app/steps/program_trace.h"
#include "tests/support/scenes.h"
#include "tests/support/suites.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QSpinBox>
#include <QTest>

namespace strideview::test {
namespace {

constexpr int patience = 120'000;

/// Step 1 launches 2 blocks of 32 threads: each loads a row's address, then stores to every fourth
/// float of the row. Step 2 does the same, with two findings. Ten other allocations come first.
std::shared_ptr<const Plan> launchPlan() {
    ProgramTrace program;
    for (const char letter : std::string("abcdefghij")) {
        program.floats(std::string(1, letter), 4);
    }
    const std::vector rows{program.floats("rows[0]", 128, 0, onDevice),
                           program.floats("rows[1]", 128, 1000, onDevice)};
    const BlockId table = program.table("rows", rows, onDevice);
    program.end();
    Launch launch{{2, 1, 1}, {32, 1, 1}, 128, 64, 16};
    for (std::int64_t thread = 0; thread < 64; ++thread) {
        const auto number = static_cast<std::uint64_t>(thread);
        launch.accesses.push_back({number, AccessKind::Load, table, thread / 32 * 8, 8, 1, 7});
        launch.accesses.push_back(
            {number, AccessKind::Store, rows[number / 32], thread % 32 * 16, 4, 2, 8});
    }
    program.step().launch = launch;
    program.end(CallKind::Launch, "scale<<<2, 32>>>");
    program.step().launch = launch;
    Finding& first = program.finding("<b>First");
    first.bytes = {{rows[1], 48, 4}};
    first.threads = {35};
    program.finding("Second", Severity::Warning);
    program.end(CallKind::Launch, "again<<<2, 32>>>");
    program.step().launch = Launch{{0, 0, 0}, {0, 0, 0}, 1, 1, 0, {Access{}}};
    program.end(CallKind::Launch, "damaged<<<0, 0>>>");
    return program.plan();
}

class Screen {
public:
    Screen() {
        view.resize(780, 650);
        view.sidePanel()->hide();
        view.showTrace(launchPlan());
        view.show();
        QVERIFY(QTest::qWaitForWindowExposed(&view, patience));
    }

    template <class Widget = QWidget>
    Widget* find(const char* name) {
        QCoreApplication::processEvents();
        auto* widget = view.findChild<Widget*>(name);
        if (widget == nullptr) {
            qFatal("the view has no widget called %s", name);
        }
        return widget;
    }
    QString text(const char* label) { return find<QLabel>(label)->text(); }
    void click(const char* name) { QTest::mouseClick(find(name), Qt::LeftButton); }
    void press(Qt::Key key) { view.handleKey(QKeyEvent(QEvent::KeyPress, key, {})); }
    Scene scene() {
        QCoreApplication::processEvents();
        return view.canvas().scene();
    }
    /// Of the first cell that has this mark, on the canvas.
    QPoint pointOf(bool SceneCell::* mark) {
        const Scene shown = scene();
        const auto cell = std::ranges::find(shown.cells, true, mark);
        return cell == shown.cells.end()
                   ? QPoint(-1, -1)
                   : view.canvas().sceneToWidget().map(cell->rect.center()).toPoint();
    }

    StepsView view;
};

} // namespace

class ProgramViewTest : public QObject {
    Q_OBJECT

private slots:
    void opensOnTheFirstFindingAndPagesThroughTheStep() {
        Screen ui;
        QVERIFY(ui.find("findingCard")->isVisible());
        QVERIFY(!ui.find("caption")->isVisible());
        QCOMPARE(ui.text("findingTitle"), "<b>First");
        QCOMPARE(ui.text("findingCall"), "again<<<2, 32>>>()");
        QCOMPARE(ui.text("findingFix"), "fix");
        QCOMPARE(ui.find<QLabel>("findingWhat")->textFormat(), Qt::PlainText);
        QVERIFY(ui.view.canvas().rect().contains(ui.pointOf(&SceneCell::blamed)));
        ui.click("nextFinding");
        QCOMPARE(ui.view.playhead().finding(), 1U);
        QCOMPARE(ui.text("findingTitle"), "Second");
        QVERIFY(cellTexts(ui.scene(), &SceneCell::blamed).isEmpty());

        const double zoom = ui.view.canvas().sceneToWidget().m11();
        ui.press(Qt::Key_Home);
        QVERIFY(ui.find("caption")->isVisible());
        QVERIFY(!ui.view.playhead().finding());
        QCOMPARE(ui.view.canvas().sceneToWidget().m11(), zoom);
        auto* scrubber = static_cast<Scrubber*>(ui.find("scrubber"));
        QTest::mouseClick(scrubber, Qt::LeftButton, {}, {scrubber->xOf(2), 4});
        QCOMPARE(ui.view.playhead().finding(), 0U);

        StepListModel model;
        model.setPlan(ui.view.playhead().plan());
        QVERIFY(model.severityOf(model.entryOf(2)) == Severity::Error);
        QVERIFY(!model.severityOf(model.entryOf(1)));
        ui.view.showMessage("Nothing has run.");
        QVERIFY(!ui.find("findingCard")->isVisible());
    }

    void aThreadIsFollowedThroughTheTableToItsCell() {
        Screen ui;
        std::vector<std::uint32_t> lines;
        connect(&ui.view, &StepsView::lineWanted, this,
                [&](const SourcePlace& place) { lines.push_back(place.line); });
        ui.click("findingThreads");
        QCOMPARE(ui.find<QSpinBox>("blockIdx.x")->value(), 1);
        QCOMPARE(ui.find<QSpinBox>("threadIdx.x")->value(), 3);
        QVERIFY(ui.text("coverage").startsWith("128 accesses checked."));
        QTest::keyClick(ui.find("threadIdx.x"), Qt::Key_Up);
        auto* list = ui.find<QListWidget>("accessList");
        QCOMPARE(list->item(0)->text(), "○ load rows[1]");
        QCOMPARE(list->item(1)->text(), "● store rows[1][16]");
        ui.press(Qt::Key_BracketRight);
        QVERIFY(ui.text("accessSummary")
                    .endsWith("needs 1 sector of 32 B; that is the least possible."));
        ui.click("nextAccess");
        QVERIFY(ui.text("accessSummary")
                    .endsWith("(32 lanes) needs 16 sectors of 32 B; the least possible is 4."));
        QCOMPARE(cellTexts(ui.scene(), &SceneCell::selected), QStringList("1016"));
        QCOMPARE(cellTexts(ui.scene(),
                           [](const SceneCell& cell) { return cell.access == CellAccess::Load; })
                     .size(),
                 1);
        QVERIFY(lines == std::vector({7U, 8U}));
    }

    void aNewRunShowsItsFixAndOffersOnlyThreadsThatRan() {
        Screen ui;
        ui.click("findingThreads");
        QVERIFY(ui.find("launchPanel")->isVisible());
        ui.view.showTrace(launchPlan());
        QVERIFY(!ui.find("launchPanel")->isVisible());

        ProgramTrace program;
        program.step().launch = Launch{{0, 1, 1}, {32, 1, 1}};
        program.finding("Refused");
        program.end(CallKind::Launch, "scale<<<0, 32>>>");
        ui.view.showTrace(program.plan());
        ui.press(Qt::Key_T);
        QVERIFY(ui.find("findingCard")->isVisible());
        QVERIFY(!ui.find("findingThreads")->isVisible() && !ui.find("launchPanel")->isVisible());
    }

    void aCellListsItsThreads() {
        Screen ui;
        const QPoint cell = ui.pointOf(&SceneCell::blamed);
        QTest::mouseClick(&ui.view.canvas(), Qt::LeftButton, {}, cell);
        ui.view.playhead().seek({1});
        ui.view.playhead().moveSelection(-1, 0);
        auto* list = ui.find<QListWidget>("accessList");
        QCOMPARE(list->count(), 1);
        QCOMPARE(list->item(0)->text(), "● store by thread 3 of block 0");
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualItemRect(list->item(0)).center());
        QCOMPARE(ui.view.playhead().frame().thread, 3U);
        QCOMPARE(list->currentItem()->text(), "● store rows[0][12]");

        ui.press(Qt::Key_End);
        ui.press(Qt::Key_BracketRight);
        QCOMPARE(list->currentItem()->text(), "○ load address 0x0");
    }

    void threadNumbersCountXFastest() {
        const Launch launch{{2, 3, 4}, {5, 6, 7}};
        const ThreadIndex index{{1, 2, 3}, {4, 1, 2}};
        const std::uint64_t number = (1 + 2 * 2 + 3 * 6) * 210 + 4 + 1 * 5 + 2 * 30;
        QCOMPARE(threadNumberOf(launch, index), number);
        QVERIFY(threadIndexOf(launch, number) == index);
    }

    void viewAsKeepsTheStepAndCanBeUndone() {
        Screen ui;
        ui.press(Qt::Key_V);
        ui.find<QComboBox>("viewAsType")->setCurrentText("double");
        ui.find<QSpinBox>("viewAsColumns")->setValue(65);
        QVERIFY(!ui.find("viewAsApply")->isEnabled());
        ui.find<QSpinBox>("viewAsColumns")->setValue(16);
        ui.click("viewAsApply");
        QTRY_COMPARE_WITH_TIMEOUT(ui.view.playhead().plan()->choices().size(), 2U, patience);
        QCOMPARE(ui.view.playhead().finding(), 0U);
        QCOMPARE(cellsLooking(ui.scene(), CellLook::Slice), QStringList("rows[0]"));

        QContextMenuEvent menu(QContextMenuEvent::Mouse, ui.pointOf(&SceneCell::selected), {});
        QApplication::sendEvent(&ui.view.canvas(), &menu);
        const QList<QAction*> actions = ui.find<QMenu>("blockMenu")->actions();
        QCOMPARE(actions.at(0)->text(), "View rows[1] as…");
        actions.at(1)->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(ui.view.playhead().plan()->choices().empty(), patience);
        QCOMPARE(ui.view.playhead().position().step, 2U);
    }
};

const bool programViewSuite = registerSuite<ProgramViewTest>("ProgramViewTest");

} // namespace strideview::test

#include "program_view_test.moc"
