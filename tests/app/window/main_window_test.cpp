#include "app/lesson/script/library.h"
#include "app/steps/steps_view.h"
#include "app/style/theme.h"
#include "app/window/preferences.h"
#include "tests/support/files.h"
#include "tests/support/matrices.h"
#include "tests/support/scenes.h"
#include "tests/support/suites.h"
#include "tests/support/window_driver.h"

#include <QApplication>
#include <QDropEvent>
#include <QLabel>
#include <QMenu>
#include <QMimeData>
#include <QTest>
#include <QToolButton>

namespace strideview::test {
namespace {

/// Presses Ctrl with `key`, and enters a path in the file dialog that this opens.
void useDialog(WindowDriver& ui, Qt::Key key, const std::string& path) {
    ui.answering({path.c_str()}, [&] { ui.press(key, Qt::ControlModifier); });
}

/// Picks an entry of the Recent menu, and returns its text.
QString reopen(WindowDriver& ui, int place) {
    QMenu* menu = ui.find<QToolButton>("recent")->menu();
    emit menu->aboutToShow();
    QAction* entry = menu->actions().at(place);
    entry->trigger();
    ui.settle();
    return entry->text();
}

} // namespace

class MainWindowTest : public QObject {
    Q_OBJECT

private slots:
    void opensTheFileThatItIsGiven() {
        WindowDriver ui({sampleFile("fortran_big_c16.npy").c_str()});
        QCOMPARE(ui.text("title"), "fortran_big_c16.npy · 2 × 3 × 4 complex128");
        QVERIFY(cellsLooking(ui.scene(), CellLook::Value).contains("5-5i"));
        QCOMPARE(preferences::recentFiles().front(), sampleFile("fortran_big_c16.npy").c_str());
        ui.click("closeFile");
        QCOMPARE(ui.text("title"), "Sample · 5 × 3 float32");
    }

    void aDroppedFileOpensWithItsNotes() {
        const Scratch scratch;
        WindowDriver ui;
        QMimeData file;
        file.setUrls({QUrl::fromLocalFile(scratch.write("<i>a.csv", "x,y\n1,2\n").c_str())});
        QDragEnterEvent enter({400, 300}, Qt::CopyAction, &file, Qt::LeftButton, {});
        QDropEvent drop({400, 300}, Qt::CopyAction, &file, Qt::LeftButton, {});
        QApplication::sendEvent(&ui.window(), &enter);
        QApplication::sendEvent(&ui.window(), &drop);
        ui.settle();
        QCOMPARE(ui.text("title"), "<i>a.csv · 1 × 2 float64");
        QCOMPARE(ui.find<QLabel>("title")->textFormat(), Qt::PlainText);
        QCOMPARE(ui.text("bannerText"), "Skipped 1 title or header row above line 2.");
    }

    void aBadFileGetsAMessageAndWhatWasOpenStaysOpen() {
        const Scratch scratch;
        WindowDriver ui;
        const auto plan = ui.playhead().plan();
        ui.open(scratch.write("bad.csv", "1,2\n3,x\n"));
        QVERIFY(ui.find("bannerText")->isVisible());
        QVERIFY(ui.text("bannerText").contains("bad.csv: line 2, column 2"));
        ui.open(scratch.write("bad.svt", "not a trace at all"));
        QVERIFY(ui.text("bannerText").contains("bad.svt: this is not a Strideview trace"));
        QCOMPARE(ui.playhead().plan(), plan);
        ui.click("dismiss");
        QVERIFY(!ui.find("bannerText")->isVisible());
    }

    void aSavedTraceOpensAsItWas() {
        const Scratch scratch;
        WindowDriver ui;
        const std::size_t step = ui.playhead().position().step;
        const auto everyCell = [](const SceneCell&) { return true; };
        const QStringList cells = cellTexts(ui.scene(), everyCell);
        useDialog(ui, Qt::Key_S, scratch.path("saved"));
        useDialog(ui, Qt::Key_O, scratch.path("saved.svt"));
        QCOMPARE(ui.text("title"), "Trace of Sample · 5 × 3 float32");
        QVERIFY(!ui.find("liveTab")->isEnabled());
        ui.playhead().seek({step});
        QCOMPARE(cellTexts(ui.scene(), everyCell), cells);

        useDialog(ui, Qt::Key_E, scratch.path("step.png"));
        QVERIFY(QImage(scratch.path("step.png").c_str()).width() > 1000);
        ui.window().saver().saveTraceAs(scratch.path("no/such/folder.svt").c_str());
        ui.settle();
        QVERIFY(ui.text("bannerText").contains("folder.svt: cannot be written"));
    }

    void onlyTheLastOfQuickEditsIsShown() {
        WindowDriver ui;
        ui.click("rows");
        ui.press(Qt::Key_Up, {}, 30);
        QCOMPARE(ui.playhead().plan()->trace().header().title, "Sample · 35 × 3 float32");
    }

    void aRecentFileOpensAsItWasRead() {
        const Scratch scratch;
        WindowDriver ui;
        const auto open = [&ui](const std::string& path, const ReadOptions& reading) {
            ui.window().loader().openFile(path.c_str(), {}, reading);
            ui.settle();
        };
        const std::string dump =
            scratch.write("a, b.raw", std::string("-\0\1-\0\2-\0\3-\0\4-\0\5", 15));
        open(dump, {.raw = RawFormat{ElementType::Int16, 1, 2, 3, 1, 2, true}});
        open(sampleFile("formats/v7.mat"), {.variable = "stack", .sliceAxis = 1});
        open(scratch.write("rows.csv", "1,2,3\n4\n"), {.ragged = true});
        open(sampleFile("counting.csv"), {});

        QVERIFY(reopen(ui, 3).endsWith("a, b.raw  (raw int16, width 1)"));
        QCOMPARE(ui.text("title"), "a, b.raw · 2 × 2 × 1 int16");
        QCOMPARE(realsOf(*ui.window().steps().source().matrix), std::vector<double>({1, 2, 3, 4}));
        QVERIFY(reopen(ui, 3).endsWith("v7.mat  (stack, slices on axis 1)"));
        QCOMPARE(ui.text("title"), "v7.mat: stack · 3 × 2 × 4 int16");
        QVERIFY(reopen(ui, 3).endsWith("rows.csv  (ragged)"));
        QVERIFY(ui.window().steps().source().matrix->isRagged());

        open(dump, {.raw = RawFormat{ElementType::UInt8, 5}});
        reopen(ui, 0);
        QCOMPARE(ui.text("title"), "a, b.raw · 3 × 5 uint8");
    }

    void aLessonJoinsTheRecentFiles() {
        const auto lesson = std::make_shared<const Lesson>(findLesson("flat"));
        WindowDriver ui({.readLesson = lesson});
        QCOMPARE(ui.text("title"), lesson->title);
        ui.press(Qt::Key_L, Qt::ControlModifier);
        QCOMPARE(ui.text("title"), "Lessons");
        QCOMPARE(reopen(ui, 0), lesson->path);
        QCOMPARE(ui.text("title"), lesson->title);
    }

    // tests/data/settings1.ini stands for users' files: never regenerate it.
    void storedSettingsAreUsedAndKept() {
        const std::filesystem::path folder =
            qgetenv("XDG_CONFIG_HOME").toStdString() + "/strideview";
        std::filesystem::create_directories(folder);
        std::filesystem::copy_file(sampleFile("settings1.ini"), folder / "strideview.ini",
                                   std::filesystem::copy_options::overwrite_existing);
        QVERIFY(preferences::darkTheme());
        QCOMPARE(preferences::recentFiles(), QStringList({"/data/a, b.csv", "/data/run.svt"}));
        QCOMPARE(MainWindow().size(), QSize(1100, 650));

        WindowDriver ui;
        ui.press(Qt::Key_D, Qt::ControlModifier, 2);
        QCOMPARE(ui.window().grab().toImage().pixelColor(2, 400), Theme::dark().window);
        ui.press(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(ui.window().grab().toImage().pixelColor(2, 400), Theme::light().window);
        ui.window().close();
        QVERIFY(!preferences::darkTheme());
        QCOMPARE(MainWindow().size(), QSize(1280, 720));
    }
};

const bool mainWindowSuite = registerSuite<MainWindowTest>("MainWindowTest");

} // namespace strideview::test

#include "main_window_test.moc"
