#include "app/window/preferences.h"
#include "tests/app/program/program_driver.h"
#include "tests/support/suites.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QTest>

namespace strideview::test {
namespace {

using namespace std::string_literals;

void save(ProgramDriver& ui) {
    ui.press(Qt::Key_S, Qt::ControlModifier);
}

/// As other editors do it: with a new file in the place of the old.
void replaceFile(const Scratch& scratch, const std::string& name, const std::string& bytes) {
    std::filesystem::rename(scratch.write("new", bytes), scratch.path(name));
}

} // namespace

class ProgramFileTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { removeDrafts(); }

    void savingChangesOnlyWhatWasEdited_data() {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        const auto row = [](const char* name, const std::string& before, const std::string& after) {
            QTest::newRow(name) << QByteArray::fromStdString(before)
                                << QByteArray::fromStdString(after);
        };
        row("LF", "a\nb", "x\na\nb");
        row("CRLF", "a\r\nb\r\n", "x\r\na\r\nb\r\n");
        row("mixed", "a\r\nb\nc\r\nd\re", "x\r\na\r\nb\nc\r\nd\re");
        row("byte-order mark", "\xef\xbb\xbfk\n", "\xef\xbb\xbfx\nk\n");
        row("UTF-16", "\xff\xfek\0\n\0"s, "\xff\xfex\0\n\0k\0\n\0"s);
        row("odd spaces", "a\u00a0\u2028\u2029\t \n", "x\na\u00a0\u2028\u2029\t \n");
        row("empty", "", "x\n");
    }

    void savingChangesOnlyWhatWasEdited() {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        const Scratch scratch;
        const std::string path = scratch.write("a.cu", before.toStdString());
        ProgramDriver ui({path.c_str()});
        QCOMPARE(ui.answering({}, [&] { save(ui); }), QStringList());
        QCOMPARE(QByteArray::fromStdString(contentsOf(path)), before);
        ui.typeText("x\n");
        QCOMPARE(ui.text("title"), "a.cu •");
        QCOMPARE(ui.answering({}, [&] { save(ui); }), QStringList());
        QCOMPARE(QByteArray::fromStdString(contentsOf(path)), after);
        QCOMPARE(ui.text("title"), "a.cu");
    }

    void bytesThatAreNotUtf8AreReplacedOnlyAfterAQuestion() {
        const Scratch scratch;
        const std::string path = scratch.write("a.cu", "// caf\xe9\n");
        ProgramDriver ui({path.c_str()});
        save(ui);
        ui.typeText("x");
        QVERIFY(ui.answering({"Cancel"}, [&] { save(ui); }).value(0).contains("not valid UTF-8"));
        QCOMPARE(contentsOf(path), "// caf\xe9\n");
        ui.answering({"Overwrite"}, [&] { save(ui); });
        QCOMPARE(contentsOf(path), "x// caf\ufffd\n");
    }

    void everyWayOutAsksAboutEdits() {
        const Scratch scratch;
        const std::string path = scratch.write("a.cu", "a\n");
        ProgramDriver ui({path.c_str()});
        ui.typeText("x");
        const std::vector<std::function<void()>> ways{
            [&] { ui.click("closeProgram"); }, [&] { ui.press(Qt::Key_N, Qt::ControlModifier); },
            [&] { ui.press(Qt::Key_Q, Qt::ControlModifier); },
            [&] { ui.open(scratch.write("b.cu", "b\n")); },
            [&] { ui.open(scratch.write("m.csv", "1,2\n")); }};
        for (const auto& way : ways) {
            QCOMPARE(ui.answering({"Cancel"}, way),
                     QStringList("a.cu has changes that are not saved."));
            QVERIFY(ui.editor().isVisible());
            QCOMPARE(ui.editor().toPlainText(), "xa\n");
        }
        ui.answering({"Save"}, ways[3]);
        QCOMPARE(contentsOf(path), "xa\n");
        QCOMPARE(ui.text("title"), "b.cu");
        ui.typeText("y");
        ui.answering({"Discard"}, ways[0]);
        QCOMPARE(contentsOf(scratch.path("b.cu")), "b\n");
        QCOMPARE(ui.text("title"), "Sample · 5 × 3 float32");
        QVERIFY(ui.find("liveTab")->isEnabled() && ui.find("device")->isVisible());
        QCOMPARE(draftCount(), 0);
    }

    void aFailedSaveOrOpenKeepsTheEdits() {
        const Scratch scratch;
        std::filesystem::create_directory(scratch.path("gone"));
        ProgramDriver ui({scratch.write("gone/a.cu", "a\n").c_str()});
        ui.typeText("x");
        ui.open(scratch.write("binary.cu", "a\0b"s));
        QVERIFY(ui.text("bannerText").contains("binary.cu: this is not a text file"));
        std::filesystem::remove_all(scratch.path("gone"));
        ui.answering({"Save"}, [&] { ui.click("closeProgram"); });
        QVERIFY(ui.text("bannerText").contains("a.cu: cannot be written"));
        QCOMPARE(ui.text("title"), "a.cu •");
        QCOMPARE(ui.editor().toPlainText(), "xa\n");
    }

    void aPastedProgramReplacesTheStarterAndGetsAName() {
        const Scratch scratch;
        ProgramDriver ui;
        ui.click("newProgram");
        QGuiApplication::clipboard()->setText("int main() {\r\n}\r\n");
        ui.press(Qt::Key_V, Qt::ControlModifier);
        ui.answering({scratch.path("mine").c_str()}, [&] { save(ui); });
        QCOMPARE(contentsOf(scratch.path("mine.cu")), "int main() {\n}\n");
        QCOMPARE(ui.text("title"), "mine.cu");
        QCOMPARE(preferences::recentFiles().front(), scratch.path("mine.cu").c_str());
    }

    void aChangeOnDiskIsTakenUnlessThereAreEdits() {
        const Scratch scratch;
        const std::string path = scratch.write("a.cu", "one\n");
        ProgramDriver ui({path.c_str()});
        for (const char* text : {"two\n", "three\n"}) {
            replaceFile(scratch, "a.cu", text);
            QTRY_COMPARE_WITH_TIMEOUT(ui.editor().toPlainText(), text, filePatience);
        }
        ui.replaceLine(1, "mine");
        scratch.write("a.cu", "theirs\n");
        QTRY_VERIFY_WITH_TIMEOUT(ui.find("diskNotice")->isVisible(), filePatience);
        QCOMPARE(ui.editor().toPlainText(), "mine\n");
        QVERIFY(ui.answering({"Cancel"}, [&] { save(ui); }).value(0).contains("another program"));
        QCOMPARE(contentsOf(path), "theirs\n");

        ui.click("reload");
        QCOMPARE(ui.editor().toPlainText(), "theirs\n");
        QVERIFY(!ui.find("diskNotice")->isVisible());
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(ui.editor().toPlainText(), "mine\n");
    }

    void aRemovedFileCountsAsUnsaved() {
        const Scratch scratch;
        const std::string path = scratch.write("a.cu", "only copy\n");
        ProgramDriver ui({path.c_str()});
        std::filesystem::remove(path);
        QTRY_COMPARE_WITH_TIMEOUT(ui.text("title"), "a.cu •", filePatience);
        ui.answering({"Save"}, [&] { ui.click("closeProgram"); });
        QCOMPARE(contentsOf(path), "only copy\n");
    }

    void editsOfAWindowThatDiedAreOfferedOnce() {
        const Scratch scratch;
        const std::string path = scratch.write("a.cu", "a\n");
        {
            ProgramDriver dying({path.c_str()});
            dying.typeText("x");
            QTRY_COMPARE_WITH_TIMEOUT(draftCount(), 1, filePatience);
            ProgramDriver beside;
            QVERIFY(!beside.find("draftOffer")->isVisible());
        }
        scratch.write("a.cu", "changed meanwhile\n");
        ProgramDriver ui;
        QVERIFY(ui.text("draftOffer").contains(path.c_str()));
        ui.click("recoverDraft");
        QCOMPARE(ui.editor().toPlainText(), "xa\n");
        QCOMPARE(ui.text("title"), "a.cu •");
        QVERIFY(!ui.find("draftOffer")->isVisible());
        QCOMPARE(draftCount(), 1);
        ui.answering({"Overwrite"}, [&] { save(ui); });
        QCOMPARE(contentsOf(path), "xa\n");
        QCOMPARE(draftCount(), 0);
    }
};

const bool programFileSuite = registerSuite<ProgramFileTest>("ProgramFileTest");

} // namespace strideview::test

#include "program_file_test.moc"
