#include "app/cli/options.h"
#include "app/steps/steps_view.h"
#include "app/window/preferences.h"
#include "tests/support/files.h"
#include "tests/support/matrices.h"
#include "tests/support/suites.h"
#include "tests/support/window_driver.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QProcess>
#include <QSpinBox>
#include <QTest>
#include <QTreeWidget>

namespace strideview::test {
namespace {

std::string fixture(const std::string& name) {
    return sampleFile("formats/" + name);
}

/// Closes a dialog with a click on this button, and waits for what that starts.
void confirm(WindowDriver& ui, const char* button) {
    QTest::mouseClick(ui.find(button), Qt::LeftButton);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    ui.settle();
}

void enter(WindowDriver& ui, const char* spinBox, const QString& number) {
    auto* box = ui.find<QDoubleSpinBox>(spinBox);
    box->selectAll();
    QTest::keyClicks(box, number);
}

/// Both outputs of the real program.
QString outputOf(const QStringList& arguments) {
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(QCoreApplication::applicationDirPath() + "/strideview", arguments);
    process.waitForFinished(-1);
    return process.readAll();
}

Options parse(std::vector<const char*> words) {
    words.insert(words.begin(), "strideview");
    return parseOptions(static_cast<int>(words.size()), words.data());
}

} // namespace

class OpeningTest : public QObject {
    Q_OBJECT

private slots:
    void severalArraysAreOfferedAndCanBeChosenAgain() {
        WindowDriver ui;
        QVERIFY(!ui.find<QAction>("reopen")->isEnabled());
        ui.open(fixture("v7.mat"));
        auto* list = ui.find<QTreeWidget>("arrayList");
        const auto pick = [&](const char* name) {
            list->setCurrentItem(list->findItems(name, Qt::MatchExactly).at(0));
        };
        pick("record");
        QVERIFY(!ui.find("arrayOpen")->isEnabled());
        QVERIFY(ui.text("arrayProblem").contains("struct"));
        pick("stack");
        QCOMPARE(list->currentItem()->text(1), "2 × 3 × 4");
        QCOMPARE(ui.find<QComboBox>("sliceAxis")->currentText(), "Last axis: 4 slices of 2 × 3");
        confirm(ui, "arrayOpen");
        QCOMPARE(ui.text("title"), "v7.mat: stack · 4 × 2 × 3 int16");

        ui.find<QAction>("reopen")->trigger();
        ui.choose("sliceAxis", "Middle axis: 3 slices of 2 × 4");
        confirm(ui, "arrayOpen");
        QCOMPARE(ui.text("title"), "v7.mat: stack · 3 × 2 × 4 int16");

        ui.open(fixture("two.npz"));
        ui.find<QDialog>("arrayDialog")->reject();
        QCOMPARE(ui.text("title"), "v7.mat: stack · 3 × 2 × 4 int16");
    }

    void aPartOfAnArrayIsChosenAndRemembered() {
        WindowDriver ui;
        ui.open(fixture("many.npz"));
        QVERIFY(ui.find<QSpinBox>("index1")->maximum() == 2);
        ui.find<QSpinBox>("index1")->setValue(2);
        confirm(ui, "arrayOpen");
        QCOMPARE(ui.text("title"), "many.npz: c [0, 2, :, :, :] · 2 × 3 × 4 int16");
        QCOMPARE(numberAt(*ui.window().steps().source().matrix, 0).real, 48);
        QCOMPARE(preferences::readingOf(fixture("many.npz").c_str()).index,
                 std::vector<std::size_t>({0, 2}));

        ui.find<QAction>("reopen")->trigger();
        QCOMPARE(ui.find<QSpinBox>("index1")->value(), 2);
        ui.find<QSpinBox>("index0")->setValue(1);
        confirm(ui, "arrayOpen");
        QCOMPARE(numberAt(*ui.window().steps().source().matrix, 0).real, 120);
    }

    void whatAFileLeavesInDoubtIsAsked() {
        WindowDriver ui;
        ui.open(fixture("bfloat16.npy"));
        QVERIFY(ui.text("arrayProblem").contains("how NumPy stores bfloat16"));
        confirm(ui, "arrayOpen");
        QCOMPARE(ui.text("title"), "bfloat16.npy · 4 × 6 bfloat16");
        QVERIFY(preferences::readingOf(fixture("bfloat16.npy").c_str()).bfloat16);

        ui.open(fixture("lesser.npz"));
        QVERIFY(ui.text("arrayProblem").startsWith("'x' cannot be loaded"));
        confirm(ui, "arrayOpen");

        ui.open(fixture("octave.txt"));
        QTest::keyClicks(ui.find("arrayFilter"), "IMA");
        confirm(ui, "arrayOpen");
        QCOMPARE(ui.text("title"), "octave.txt: run.inner.image · 4 × 2 × 3 float64");
    }

    void aColourImageOpensAsItsChannels() {
        WindowDriver ui;
        ui.open(fixture("planar.tif"));
        QCOMPARE(ui.text("title"), "planar.tif · 3 × 4 × 5 uint8");
        ui.find<QAction>("reopen")->trigger();
        ui.choose("sliceAxis", "First axis: 4 slices of 5 × 3");
        confirm(ui, "arrayOpen");
        QCOMPARE(ui.text("title"), "planar.tif · 4 × 5 × 3 uint8");
    }

    void aDumpAsksForItsFormat() {
        const Scratch scratch;
        WindowDriver ui;
        ui.open(scratch.write("frame.raw", std::string("\0\1\2-\3\4-", 7)));
        ui.choose("rawType", "uint8");
        enter(ui, "rawWidth", "2");
        enter(ui, "rawOffset", "1");
        enter(ui, "rawPitch", "1");
        QVERIFY(ui.text("rawOutcome").contains("less than one row"));
        QVERIFY(!ui.find("rawOpen")->isEnabled());
        enter(ui, "rawPitch", "3");
        QVERIFY(ui.text("rawOutcome").startsWith("2 × 2 uint8, with 1 byte of padding"));
        confirm(ui, "rawOpen");
        QCOMPARE(realsOf(*ui.window().steps().source().matrix), std::vector<double>({1, 2, 3, 4}));

        ui.find<QAction>("reopen")->trigger();
        enter(ui, "rawHeight", "1");
        confirm(ui, "rawOpen");
        QCOMPARE(ui.text("title"), "frame.raw · 1 × 2 uint8");
    }

    void aTableIsPasted() {
        WindowDriver ui;
        QApplication::clipboard()->setText("a\tb\r\n1\t2\r\n3\t4\r\n");
        ui.press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(ui.text("title"), "Pasted table · 2 × 2 float64");
        QApplication::clipboard()->clear();
        ui.press(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(ui.text("bannerText").contains("holds no text"));
        QCOMPARE(ui.text("title"), "Pasted table · 2 × 2 float64");
    }

    void raggedRowsAreOffered() {
        const Scratch scratch;
        WindowDriver ui;
        const std::string path = scratch.write("rows.csv", "1,2,3\n4\n5,6\n");
        const QStringList questions = ui.answering({"Cancel"}, [&] { ui.open(path); });
        QVERIFY(questions.at(0).contains("rows.csv: line 2 has 1 cell"));
        QVERIFY(!questions.at(0).contains("--ragged"));
        QVERIFY(ui.text("title").startsWith("Sample"));
        ui.answering({"Load as ragged rows"}, [&] { ui.open(path); });
        QVERIFY(ui.window().steps().source().matrix->isRagged());
    }

    void aFolderOpensAsAStack() {
        const Scratch scratch;
        std::filesystem::create_directory(scratch.path("scan"));
        scratch.write("scan/1.png", contentsOf(fixture("grey16.png")));
        scratch.write("scan/2.pgm", contentsOf(fixture("grey16.pgm")));
        WindowDriver ui;
        ui.answering({scratch.path("scan").c_str()},
                     [&] { ui.find<QAction>("openFolder")->trigger(); });
        QCOMPARE(ui.text("title"), "scan · 2 × 3 × 4 uint16");
    }

    void infoGivesTheShapeAsStored() {
        const Scratch scratch;
        QCOMPARE(outputOf({"info", fixture("v73.mat").c_str(), "--variable", "stack", "--json"}),
                 R"({"shape":[2,3,4],"dtype":"int16","min":0,"max":23,"sum":276,"non_finite":0,)"
                 R"("variable":"stack","slice_axis":2,"notes":[]})"
                 "\n");
        QVERIFY(
            outputOf({"info", scratch.write("a.csv", "1,2,3\n4\n").c_str(), "--ragged", "--json"})
                .contains(R"("sum":10,"non_finite":0,"ragged":{"elements":4,"shortest":1,)"));
        QVERIFY(outputOf({"info", fixture("many.npz").c_str(), "--variable", "c", "--index", "1,2",
                          "--json"})
                    .contains(R"("whole_shape":[2,3,2,3,4],"index":[1,2,null,null,null])"));
        QVERIFY(outputOf({"info", fixture("bfloat16.npy").c_str(), "--dtype", "bfloat16", "--json"})
                    .contains(R"("dtype":"bfloat16","min":0,"max":23,"sum":276)"));
    }

    void theFlagsReachEveryCommand() {
        const Options info = parse({"info", "a", "--pitch", "0x200", "--raw", "int16", "--width",
                                    "7", "--offset", "010", "--slices", "2", "--big-endian"});
        const RawFormat raw = info.reading.raw.value();
        QVERIFY(raw.type == ElementType::Int16 && raw.width == 7 && raw.pitchBytes == 512);
        QVERIFY(raw.height == 0 && raw.offsetBytes == 10 && raw.slices == 2 && raw.bigEndian);
        const Options window = parse({"a", "--variable", "v", "--slice-axis", "last"});
        QVERIFY(window.reading.variable == "v" && window.reading.sliceAxis == 2);
        QVERIFY(!window.reading.raw);
        QVERIFY(parse({"run", "a", "--layout", "jagged", "--kernel", "copy", "--ragged"})
                    .reading.ragged);
        const auto problem = [](const std::vector<const char*>& words) {
            return QString::fromStdString(refusal([&] { parse(words); }));
        };
        QVERIFY(problem({"info", "a", "--raw", "uint8"}).contains("requires --width"));
        QVERIFY(problem({"info", "a", "--width", "3"}).contains("requires --raw"));
        QVERIFY(problem({"info", "a", "--raw", "uint8", "--width", "-1"}).contains("above 0"));
        QVERIFY(problem({"info", "a", "--slice-axis", "3"}).contains("--slice-axis"));
        QCOMPARE(parse({"a", "--index", "[2, 10]"}).reading.index,
                 std::vector<std::size_t>({2, 10}));
        for (const char* index : {"-1", "1,", "1.5", "0:2"}) {
            QVERIFY(
                problem({"info", "a", "--index", index}).contains("--index needs whole numbers"));
        }
    }
};

const bool openingSuite = registerSuite<OpeningTest>("OpeningTest");

} // namespace strideview::test

#include "opening_test.moc"
