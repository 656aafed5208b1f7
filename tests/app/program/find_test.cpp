#include "app/program/editor/text_search.h"
#include "tests/app/program/program_driver.h"
#include "tests/support/suites.h"

#include <QLineEdit>
#include <QTest>

namespace strideview::test {

class FindTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { removeDrafts(); }

    void matchesByCaseAndByWord() {
        const QString text = "int N = n_max + n; aaa[n]";
        QCOMPARE(matchesIn(text, {"n"}), std::vector({1, 4, 8, 16, 23}));
        QCOMPARE(matchesIn(text, {"N", true}), std::vector({4}));
        QCOMPARE(matchesIn(text, {"n", true, true}), std::vector({16, 23}));
        QCOMPARE(matchesIn(text, {"[n", false, true}), std::vector({22}));
        QCOMPARE(matchesIn(text, {"aa"}), std::vector({19}));
        QVERIFY(matchesIn(text, {""}).empty());
    }

    void goesRoundTheMatchesAndCountsThem() {
        const Scratch scratch;
        const std::string text = "int row;\n" + std::string(200, '\n') + "int rows = Row;\n";
        ProgramDriver ui({scratch.write("a.cu", text).c_str()});
        ui.press(Qt::Key_F, Qt::ControlModifier);
        ui.typeText("row");
        QCOMPARE(ui.text("findCount"), "1 of 3");
        QCOMPARE(ui.editor().extraSelections().size(), 3);
        ui.press(Qt::Key_Return);
        QCOMPARE(ui.text("findCount"), "2 of 3");
        QCOMPARE(ui.editor().textCursor().blockNumber(), 201);
        QVERIFY(ui.editor().viewport()->rect().contains(ui.editor().cursorRect()));
        ui.press(Qt::Key_F3, {}, 2);
        QCOMPARE(ui.text("findCount"), "1 of 3");
        ui.press(Qt::Key_Return, Qt::ShiftModifier);
        QCOMPARE(ui.editor().textCursor().selectedText(), "Row");
        ui.click("findWholeWord");
        QCOMPARE(ui.text("findCount"), "2 of 2");
        ui.click("findMatchCase");
        QCOMPARE(ui.text("findCount"), "1 of 1");
        ui.typeText("x");
        QCOMPARE(ui.text("findCount"), "No matches");
        QVERIFY(!ui.editor().textCursor().hasSelection());

        ui.press(Qt::Key_Escape);
        QVERIFY(!ui.find("findText")->isVisible());
        QVERIFY(ui.editor().hasFocus());
        QCOMPARE(ui.editor().toPlainText().toStdString(), text);
    }

    void startsFromTheSelectionAndFollowsEdits() {
        const Scratch scratch;
        ProgramDriver ui({scratch.write("a.cu", "tile\ntile\n").c_str()});
        ui.goToLine(2);
        ui.press(Qt::Key_End, Qt::ShiftModifier);
        ui.click("findInSource");
        QCOMPARE(ui.find<QLineEdit>("findText")->text(), "tile");
        QCOMPARE(ui.text("findCount"), "2 of 2");
        ui.goToLine(3);
        ui.typeText("tile");
        QCOMPARE(ui.text("findCount"), "3 matches");
        ui.press(Qt::Key_Escape);
        QVERIFY(!ui.find("findText")->isVisible());
        QVERIFY(ui.editor().extraSelections().isEmpty());
        QVERIFY(ui.editor().hasFocus());
    }
};

const bool findSuite = registerSuite<FindTest>("FindTest");

} // namespace strideview::test

#include "find_test.moc"
