#include "tests/app/program/program_driver.h"
#include "tests/support/command_run.h"
#include "tests/support/suites.h"

#include <QJsonArray>
#include <QLineEdit>
#include <QTabBar>
#include <QTest>

namespace strideview::test {
namespace {

const char* const projectMain = R"(#include "clear.h"
int main() {
    int* d;
    cudaMalloc(&d, COUNT * sizeof(int));
    clear(d, COUNT);
    cudaFree(d);
}
)";

const char* const projectKernel = R"(__global__ void zero(int* d, int n) {
    int i = threadIdx.x;
    if (i <= n) {
        d[i] = 7;
    }
}
void clear(int* d, int n) {
    zero<<<1, 32>>>(d, n);
}
)";

void writeProject(const Scratch& scratch) {
    std::filesystem::create_directory(scratch.path("inc"));
    scratch.write("inc/clear.h", "void clear(int*, int);\n");
    scratch.write("main.cu", projectMain);
    scratch.write("clear.cu", projectKernel);
}

} // namespace

class ProjectWindowTest : public QObject {
    Q_OBJECT

private slots:
    void theWindowAddsWhatIsMissingAndFixesAnotherFile() {
        const Scratch scratch;
        writeProject(scratch);
        ProgramDriver ui({.file = scratch.path("main.cu").c_str(), .buildOptions = "-DCOUNT=10"});
        auto* tabs = ui.find<QTabBar>("fileTabs");
        QVERIFY(!tabs->isVisible());
        ui.run();
        ui.click("addAndRun");
        ui.click("addAndRun");
        QCOMPARE(ui.find<QLineEdit>("buildOptions")->text(), "-DCOUNT=10 -I inc clear.cu");
        QCOMPARE(tabs->count(), 3);
        QCOMPARE(tabs->tabText(tabs->currentIndex()), "clear.cu");
        const auto* other = ui.find<CodeEditor>("otherEditor");
        QCOMPARE(other->marks().selected, (LineSpan{4, 4}));
        ui.press(Qt::Key_PageUp, Qt::ControlModifier);
        QVERIFY(ui.editor().isVisible() && ui.editor().marks().related.contains(4));

        ui.click("tryFix");
        QTest::mouseClick(ui.find("applyFix"), Qt::LeftButton);
        QVERIFY(other->isVisible() && other->toPlainText().contains("i < n"));
        QCOMPARE(tabs->tabText(1), "clear.cu •");
        QVERIFY(ui.text("staleNotice").contains("clear.cu changed"));
        ui.window().activateWindow();
        ui.click("runProgram");
        QVERIFY(ui.findings().front().contains("No rule was broken"));
        QVERIFY(!ui.find("staleNotice")->isVisible());
        QCOMPARE(contentsOf(scratch.path("clear.cu")), projectKernel);
        QCOMPARE(ui.answering({"Save"}, [&] { ui.click("closeProgram"); }),
                 QStringList{"clear.cu has changes that are not saved."});
        QVERIFY(contentsOf(scratch.path("clear.cu")).find("i < n") != std::string::npos);
    }

    void theCommandsTakeAMakefilesLine() {
        const Scratch scratch;
        writeProject(scratch);
        const QString line = " nvcc -O2 -arch sm_70 -o app -Iinc main.cu -DCOUNT=10 clear.cu -lm ";
        const Answer checked = CommandRun(scratch, "check" + line + "--json").finish();
        QCOMPARE(checked.status, 1);
        QCOMPARE(checked["findings"][0]["file"], "clear.cu");
        QVERIFY(checked["findings"][0]["related"].toArray().contains(
            QJsonObject{{"file", "main.cu"}, {"line", 4}}));
        QCOMPARE(CommandRun(scratch, "why --json" + line + "d[3]").finish()["file"], "clear.cu");
        QCOMPARE(CommandRun(scratch, "check main.cu --json").finish()["diagnostics"][0]["add"],
                 "-I inc");
        QVERIFY(CommandRun(scratch, "check main.cu --frobnicate")
                    .finish()
                    .errors.contains("--frobnicate"));

        QCOMPARE(CommandRun(scratch, "fix" + line + "--output fixed").finish().status, 0);
        QCOMPARE(contentsOf(scratch.path("fixed/main.cu")), projectMain);
        QVERIFY(contentsOf(scratch.path("fixed/clear.cu")).find("i < n") != std::string::npos);
        QVERIFY(CommandRun(scratch, "fix" + line + "--output .")
                    .finish()
                    .errors.contains("would overwrite"));
        QCOMPARE(contentsOf(scratch.path("clear.cu")), projectKernel);
    }
};

const bool projectWindowSuite = registerSuite<ProjectWindowTest>("ProjectWindowTest");

} // namespace strideview::test

#include "project_window_test.moc"
