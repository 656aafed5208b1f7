#include "app/program/results/output_view.h"
#include "app/steps/playhead.h"
#include "core/device/gpu.h"
#include "tests/app/program/program_driver.h"
#include "tests/support/suites.h"

#include <QTest>

namespace strideview::test {
namespace {

const char* const twoMistakes = R"(#include <cstdio>
__global__ void twice(int* v) {
    v[threadIdx.x] *= 2;
}
int main() {
    int h[4] = {1, 2, 3, 4};
    int* d;
    cudaMalloc(&d, sizeof h);
    cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
    d[0] = 5;
    twice<<<1, 5>>>(d);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    cudaFree(d);
    printf("%d\n", h[3]);
}
)";

const char* const echo = R"(#include <cstdio>
int main(int count, char** arguments) {
    char word[32] = "nothing";
    scanf("%31s", word);
    fclose(fopen("ran", "w"));
    printf("%s, %s\n", count > 1 ? arguments[1] : "none", word);
    return 3;
}
)";

QString kindOnShow(ProgramDriver& ui) {
    const std::optional<std::size_t> index = ui.playhead().finding();
    return index ? ui.playhead().plan()->trace().findings()[*index].finding.kind.c_str() : "";
}

QString lastOutput(ProgramDriver& ui) {
    ui.press(Qt::Key_End);
    return ui.find<OutputView>("output")->stepText();
}

} // namespace

class ProgramRunTest : public QObject {
    Q_OBJECT

private slots:
    void remarksAreNotesThatLeadToTheirLaunch() {
        const Scratch scratch;
        ProgramDriver ui(
            {scratch
                 .write("a.cu", "__global__ void part(int *a) { a[threadIdx.x] = 1; }\n"
                                "int main() {\n"
                                "    int *a;\n"
                                "    cudaMalloc(&a, 8 * sizeof(int));\n"
                                "    for (int i = 0; i < 3; i++) part<<<1, 4>>>(a);\n"
                                "    cudaFree(a);\n"
                                "}\n")
                 .c_str()});
        ui.run();
        QCOMPARE(ui.findingsTab(), "Findings (0)");
        QCOMPARE(ui.findings().size(), 3);
        QCOMPARE(ui.findings().at(1),
                 "line 5 part writes 4 of the 8 cells of a: never elements 4 to 7.");
        ui.press(Qt::Key_End);
        ui.clickFinding(1);
        QCOMPARE(ui.playhead().position().step,
                 ui.playhead().plan()->trace().launchSteps().front());
    }

    void cleanup() { removeDrafts(); }

    void openingRunsNothingAndARunGetsItsFolderArgumentsAndInput() {
        const Scratch scratch;
        ProgramDriver ui({scratch.write("echo.cu", echo).c_str()});
        QCOMPARE(ui.editor().toPlainText(), echo);
        QVERIFY(!ui.playhead().plan());
        QVERIFY(!ui.find("fit")->isVisible() && !ui.find("caption")->isVisible());
        QCOMPARE(scratch.fileCount(), 1);
        QVERIFY(!ui.find("liveTab")->isEnabled() && !ui.find("device")->isVisible());
        QCOMPARE(ui.find("runOnGpu")->isEnabled(), !surveyGpus().gpus.empty());

        ui.click("runProgram");
        QVERIFY(std::filesystem::exists(scratch.path("ran")));
        QCOMPARE(lastOutput(ui), "none, nothing\n");
        QVERIFY(ui.findings().contains("The program ended with exit status 3."));
        QCOMPARE(ui.findings().filter("Input tab").size(), 1);

        ui.click("arguments");
        ui.typeText("\"a b\" c");
        ui.showTab("Input");
        ui.click("input");
        ui.typeText("word");
        QVERIFY(ui.text("staleNotice").contains("the arguments and the input changed"));
        ui.click("runAgain");
        QCOMPARE(lastOutput(ui), "a b, word\n");
        QVERIFY(ui.findings().filter("Input tab").isEmpty());
        QVERIFY(!ui.find("staleNotice")->isVisible());
    }

    void eachRunLandsOnTheNextMistake() {
        const Scratch scratch;
        const std::string path = scratch.write("two.cu", twoMistakes);
        ProgramDriver ui({path.c_str()});
        ui.run();
        QCOMPARE(kindOnShow(ui), "host-touches-device");
        QVERIFY(ui.findings().front().startsWith("line 10 "));
        QCOMPARE(ui.editor().marks().selected, (LineSpan{10, 10}));

        ui.replaceLine(10, "// mended");
        ui.press(Qt::Key_F5);
        QCOMPARE(kindOnShow(ui), "out-of-bounds");
        QCOMPARE(ui.editor().marks().selected, (LineSpan{3, 3}));
        QCOMPARE(ui.editor().marks().current, (LineSpan{11, 11}));

        ui.replaceLine(11, "twice<<<1, 4>>>(d);");
        ui.run();
        QCOMPARE(ui.findingsTab(), "Findings (0)");
        QCOMPARE(ui.findings().front(),
                 "No rule was broken in this run. Its results may still be wrong.");
        QCOMPARE(ui.signedLines(), QList<int>());
        QCOMPARE(lastOutput(ui), "8\n");
        QCOMPARE(contentsOf(path), twoMistakes);
    }

    void editsMoveTheMarksAndAgeThePicture() {
        const Scratch scratch;
        ProgramDriver ui({scratch.write("two.cu", twoMistakes).c_str()});
        ui.run();
        const std::size_t step = ui.playhead().position().step;
        ui.press(Qt::Key_Left);
        QCOMPARE(ui.playhead().position().step, step - 1);

        ui.goToLine(1);
        ui.press(Qt::Key_Up);
        ui.typeText("\n\n");
        QCOMPARE(ui.playhead().position().step, step - 1);
        QCOMPARE(ui.signedLines(), QList({12}));
        QVERIFY(ui.find("staleNotice")->isVisible());
        QVERIFY(ui.text("staleNotice").contains("the source changed"));

        ui.press(Qt::Key_Z, Qt::ControlModifier, 2);
        QCOMPARE(ui.signedLines(), QList({10}));
        QVERIFY(!ui.find("staleNotice")->isVisible());
        ui.press(Qt::Key_Escape);
        ui.press(Qt::Key_Right);
        QCOMPARE(ui.playhead().position().step, step);
    }

    void aCompileErrorIsMarkedAndTheOldPictureSaysSo() {
        const Scratch scratch;
        ProgramDriver ui({scratch.write("two.cu", twoMistakes).c_str()});
        ui.run();
        const auto plan = ui.playhead().plan();
        ui.replaceLine(13, "cudaFree(oops);");
        ui.goToLine(1);
        ui.run();
        QCOMPARE(ui.signedLines(), QList({13}));
        QVERIFY(ui.findings().front().startsWith("line 13 "));
        QVERIFY(ui.findings().front().contains("oops"));
        QVERIFY(ui.editor().hasFocus());
        QCOMPARE(ui.editor().textCursor().blockNumber() + 1, 13);
        QCOMPARE(ui.editor().textCursor().positionInBlock(), 9);
        QCOMPARE(ui.playhead().plan(), plan);
        QVERIFY(ui.text("staleNotice").contains("from an earlier run"));
    }

    void whatStrideviewLacksIsNotMarkedAsAMistake() {
        const Scratch scratch;
        ProgramDriver ui(
            {scratch.write("a.cu", "int main() {\n    cudaMipmappedArray_t t;\n}\n").c_str()});
        ui.run();
        QCOMPARE(ui.signedLines(), QList({2}));
        QCOMPARE(ui.editor().marks().signs.at(2).sign, Sign::Gap);
        QVERIFY(ui.findings().front().contains("gap in Strideview"));
    }

    void aHeaderIsShownAtItsErrorAndAgesThePicture() {
        const Scratch scratch;
        scratch.write("own.h", "int a;\nint b = oops;\n");
        ProgramDriver ui({scratch.write("a.cu", "#include \"own.h\"\nint main() {}\n").c_str()});
        ui.run();
        QVERIFY(ui.findings().front().startsWith("own.h:2 "));
        QCOMPARE(ui.text("sourceName"), "own.h");
        QCOMPARE(ui.find<CodeEditor>("otherEditor")->marks().selected, (LineSpan{2, 2}));

        scratch.write("own.h", "int a;\n");
        ui.run();
        QVERIFY(!ui.find("staleNotice")->isVisible());
        scratch.write("own.h", "int c;\n");
        QTRY_VERIFY_WITH_TIMEOUT(ui.text("staleNotice").contains("own.h changed"), filePatience);
    }

    void stopEndsAnEndlessLoopAndKeepsItsSteps() {
        const Scratch scratch;
        ProgramDriver ui({scratch
                              .write("loop.cu", "#include <cstdio>\n"
                                                "int main() {\n"
                                                "    int* d;\n"
                                                "    cudaMalloc(&d, 16);\n"
                                                "    fclose(fopen(\"looping\", \"w\"));\n"
                                                "    for (volatile int on = 1; on;) {}\n"
                                                "}\n")
                              .c_str()});
        ui.showTab("Input");
        ui.type("timeLimit", "3600");
        QVERIFY(!ui.find("stopProgram")->isEnabled());
        QTest::keyClick(ui.window().windowHandle(), Qt::Key_F5);
        QTRY_VERIFY_WITH_TIMEOUT(std::filesystem::exists(scratch.path("looping")), filePatience);
        ui.click("stopProgram");
        QVERIFY(!ui.find("stopProgram")->isEnabled());
        QVERIFY(ui.playhead().plan());
        QCOMPARE(ui.playhead().plan()->trace().step(0).function, "cudaMalloc");
        QVERIFY(ui.findings().front().startsWith("The program was stopped"));
        QVERIFY(ui.findings().filter("No rule was broken in this run").isEmpty());
    }

    void runOnGpuRecordsTheRealCard() {
        if (surveyGpus().gpus.empty()) {
            QSKIP(surveyGpus().obstacle.c_str());
        }
        ProgramDriver ui;
        ui.press(Qt::Key_N, Qt::ControlModifier);
        ui.click("runOnGpu");
        QVERIFY(ui.playhead().plan());
        QCOMPARE(ui.playhead().plan()->trace().header().device, surveyGpus().gpus.front().name);
        QVERIFY(ui.findings().join(' ').contains("were not checked"));
        QVERIFY(!ui.editor().textCursor().hasSelection());
        QVERIFY(ui.findings().filter("Input tab").isEmpty());
        QCOMPARE(lastOutput(ui), "1\n4\n9\n16\n25\n36\n");
    }

    void theStarterIsCorrectAndItsRunCanBeSavedAndExported() {
        const Scratch scratch;
        ProgramDriver ui;
        ui.press(Qt::Key_N, Qt::ControlModifier);
        const QString source = ui.editor().toPlainText();
        ui.run();
        QCOMPARE(ui.findingsTab(), "Findings (0)");
        QCOMPARE(lastOutput(ui), "1\n4\n9\n16\n25\n36\n");

        ui.goToLine(1);
        ui.answering({scratch.path("step.png").c_str()},
                     [&] { ui.press(Qt::Key_E, Qt::ControlModifier); });
        QVERIFY(!QImage(scratch.path("step.png").c_str()).isNull());
        ui.window().saver().saveTraceAs(scratch.path("run.svt").c_str());
        ui.settle();
        ui.open(scratch.path("run.svt"));
        QVERIFY(ui.editor().isReadOnly());
        QCOMPARE(ui.editor().toPlainText(), source);
    }
};

const bool programRunSuite = registerSuite<ProgramRunTest>("ProgramRunTest");

} // namespace strideview::test

#include "program_run_test.moc"
