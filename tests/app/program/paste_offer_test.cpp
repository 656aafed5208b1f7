#include "app/program/paste_offer.h"
#include "tests/app/program/program_driver.h"
#include "tests/support/command_run.h"
#include "tests/support/suites.h"

#include <QJsonArray>
#include <QTest>

namespace strideview::test {
namespace {

const char* const pastedFragment = "cudaMalloc(&d_A, N * sizeof(int));\n"
                                   "printf(“%d”, N);\n"
                                   "cudaFree(d_A);\n";

/// Runs the program, and tells whether an offer has come of it.
bool runBringsOffer(ProgramDriver& ui) {
    ui.run();
    const auto* offer = ui.find<PasteOffer>("pasteOffer");
    return QTest::qWaitFor([&] { return !offer->job().running(); }, filePatience) &&
           offer->isVisible();
}

} // namespace

class PasteOfferTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { removeDrafts(); }

    void aFragmentBecomesAProgramInOneStepThatCanBeUndone() {
        const Scratch scratch;
        ProgramDriver ui({scratch.write("a.cu", pastedFragment).c_str()});
        QVERIFY(runBringsOffer(ui));
        QVERIFY(ui.text("pasteHints").startsWith("Line 2: the code has curly quotes"));
        QVERIFY(ui.text("pasteHints").contains("never declares d_A and N"));
        QCOMPARE(ui.editor().toPlainText(), pastedFragment);

        ui.click("acceptPasteOffer");
        const QString program = ui.editor().toPlainText();
        QVERIFY(program.contains("const int N = 1024; // guess"));
        QVERIFY(!ui.find("pasteOffer")->isVisible());
        QVERIFY(ui.signedLines().isEmpty());
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(ui.editor().toPlainText(), pastedFragment);
        ui.editor().redo();
        QCOMPARE(ui.editor().toPlainText(), program);
        QVERIFY(!runBringsOffer(ui));
        QVERIFY(ui.findings().front().contains("No rule was broken"));
        QCOMPARE(contentsOf(scratch.path("a.cu")), std::string(pastedFragment));
    }

    void anEditWithdrawsTheOfferAndATypingErrorBringsNone() {
        const Scratch scratch;
        ProgramDriver ui({scratch.write("a.cu", "int main() {\nreturn 1 – 1;\n}\n").c_str()});
        QVERIFY(runBringsOffer(ui));
        ui.click("dismissPasteOffer");
        QVERIFY(!ui.find("pasteOffer")->isVisible());
        QVERIFY(runBringsOffer(ui));
        ui.replaceLine(2, "return 0");
        QVERIFY(!ui.find("pasteOffer")->isVisible());
        QVERIFY(!runBringsOffer(ui));
        QCOMPARE(ui.signedLines(), QList{2});
    }

    void checkGivesTheHintsAndStillRefuses() {
        const Scratch scratch;
        scratch.write("a.cu", pastedFragment);
        const Answer answer = CommandRun(scratch, "check a.cu --json").finish();
        QCOMPARE(answer.status, 2);
        QCOMPARE(answer["outcome"].toString(), "not-compiled");
        QCOMPARE(answer["hints"][0]["kind"].toString(), "curly-quotes");
        QCOMPARE(answer["hints"][0]["line"].toInt(), 2);
        QVERIFY(answer.errors.contains("a.cu:2: hint: the code has curly quotes"));

        scratch.write("b.cu", answer["suggested_source"].toString().toStdString());
        const Answer mended = CommandRun(scratch, "check b.cu --json").finish();
        QCOMPARE(mended["stdout"].toString(), "1024");
        QCOMPARE(mended["hints"].toArray(QJsonArray{1}), QJsonArray());
        QVERIFY(mended["suggested_source"].isNull());
    }
};

const bool pasteOfferSuite = registerSuite<PasteOfferTest>("PasteOfferTest");

} // namespace strideview::test

#include "paste_offer_test.moc"
