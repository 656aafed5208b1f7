#include "app/program/results/output_view.h"
#include "app/steps/steps_view.h"
#include "core/trace/trace_writer.h"
#include "tests/app/program/program_driver.h"
#include "tests/support/suites.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QScrollBar>
#include <QTest>

namespace strideview::test {
namespace {

const char* const mainText = "#include \"own.h\"\r\n"
                             "int main() {\r\n"
                             "    make();\r\n"
                             "    copy(a,\r\n"
                             "         b);\r\n"
                             "    release();\r\n"
                             "}\r\n";
const char* const headerText = "void release() {\n    cudaFree(a);\n}\n";

Step stepAt(const std::string& file, std::uint32_t line, const std::string& output = {}) {
    Step step;
    step.label = step.function = "call";
    step.place = SourcePlace{file, line};
    step.output = output;
    return step;
}

Finding findingAt(SourcePlace place, Severity severity, const std::string& title) {
    Finding finding;
    finding.severity = severity;
    finding.place = std::move(place);
    finding.title = title;
    return finding;
}

QString saved(const Scratch& scratch, const std::vector<Step>& steps) {
    std::string bytes;
    TraceWriter writer(
        [&bytes](std::span<const std::byte> part) {
            bytes.append(reinterpret_cast<const char*>(part.data()), part.size());
        },
        {"a.cu", "test device", true, {{"a.cu", mainText}, {"own.h", headerText}}});
    for (const Step& step : steps) {
        writer.addStep(step);
    }
    writer.finish();
    return scratch.write("a.svt", bytes).c_str();
}

std::vector<Step> stepsWithFindings() {
    std::vector steps{stepAt("a.cu", 3), stepAt("a.cu", 4), stepAt("own.h", 2), stepAt("a.cu", 7)};
    steps[1].findings = {findingAt({"a.cu", 4}, Severity::Error, "<b>Too long</b>")};
    steps[1].findings[0].relatedLines = {3};
    steps[2].findings = {findingAt({"own.h", 2}, Severity::Error, "Freed twice")};
    steps[3].findings = {findingAt({"a.cu", 3}, Severity::Warning, "Never freed")};
    return steps;
}

} // namespace

class ProgramTraceTest : public QObject {
    Q_OBJECT

private slots:
    void aSavedTraceOpensWithItsSourceAndFindings() {
        const Scratch scratch;
        ProgramDriver ui({saved(scratch, stepsWithFindings())});
        QCOMPARE(ui.text("title"), "Trace of a.cu");
        QCOMPARE(ui.findingsTab(), "Findings (3)");
        QCOMPARE(ui.findings(), QStringList({"line 4 <b>Too long</b>", "own.h:2 Freed twice",
                                             "line 3 Never freed"}));
        const LineMarks& marks = ui.editor().marks();
        QCOMPARE(marks.selected, (LineSpan{4, 5}));
        QCOMPARE(marks.related, std::set{3});
        QCOMPARE(marks.signs.at(3).sign, Sign::Warning);
        QCOMPARE(marks.signs.at(4).sign, Sign::Error);
        QVERIFY(!ui.find("runProgram")->isVisible() && !ui.find("saveProgram")->isVisible());

        const QString source = ui.editor().toPlainText();
        ui.goToLine(1);
        ui.typeText("x\n");
        ui.run();
        QCOMPARE(ui.editor().toPlainText(), source);
        QCOMPARE(ui.findingsTab(), "Findings (3)");
        ui.answering({scratch.path("copy").c_str()},
                     [&] { ui.press(Qt::Key_S, Qt::ControlModifier); });
        QCOMPARE(contentsOf(scratch.path("copy.svt")), contentsOf(scratch.path("a.svt")));
    }

    void theSourceFollowsThePlayheadIntoAHeaderAndBack() {
        const Scratch scratch;
        ProgramDriver ui({saved(scratch, stepsWithFindings())});
        ui.clickFinding(1);
        const auto* header = ui.find<CodeEditor>("otherEditor");
        QCOMPARE(ui.playhead().position().step, 2U);
        QVERIFY(header->isVisible() && header->isReadOnly());
        QCOMPARE(header->toPlainText(), headerText);
        QCOMPARE(header->marks().selected, (LineSpan{2, 2}));
        ui.press(Qt::Key_PageUp, Qt::ControlModifier);
        QVERIFY(ui.editor().isVisible() && !header->isVisible());
        QCOMPARE(ui.editor().marks().selected, LineSpan());

        ui.press(Qt::Key_Right);
        QCOMPARE(ui.editor().marks().selected, (LineSpan{3, 3}));
        QCOMPARE(ui.editor().marks().current, (LineSpan{7, 7}));
        ui.press(Qt::Key_Left);
        QVERIFY(header->isVisible());
        emit ui.window().steps().lineWanted({"a.cu", 6});
        QVERIFY(ui.editor().isVisible());
        QCOMPARE(ui.editor().marks().current, (LineSpan{6, 6}));
    }

    void placesThatAreNotInTheSourceMarkNothing() {
        const Scratch scratch;
        std::vector steps{stepAt("other.h", 2), stepAt("a.cu", 4'000'000'000)};
        steps[1].findings = {findingAt({"a.cu", 99}, Severity::Error, "Far away")};
        ProgramDriver ui({saved(scratch, steps)});
        QCOMPARE(ui.findings(), QStringList("line 99 Far away"));
        QCOMPARE(ui.signedLines(), QList<int>());
        ui.press(Qt::Key_Home);
        QCOMPARE(ui.editor().marks().current, LineSpan());
    }

    void outputFollowsTheStep() {
        const Scratch scratch;
        std::vector steps{stepAt("a.cu", 3, "caf\xc3"), stepAt("a.cu", 4, "\xa9\n"),
                          stepAt("a.cu", 6)};
        steps[1].errorOutput = "bad\n";
        ProgramDriver ui({saved(scratch, steps)});
        const auto* output = ui.find<OutputView>("output");
        ui.showTab("Output");
        ui.click("output");
        ui.press(Qt::Key_Home);
        QCOMPARE(output->stepText(), "caf");
        QVERIFY(ui.text("outputHint").contains("printed later"));
        ui.press(Qt::Key_Right);
        QCOMPARE(output->stepText(), "é\nbad\n");
        QVERIFY(!ui.text("outputHint").contains("printed later"));
        ui.press(Qt::Key_Right);
        QCOMPARE(output->stepText(), "");
        ui.press(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(), "café\nbad\n");
    }

    void theMostOutputOfTheMostStepsScrollsToTheStep() {
        const Scratch scratch;
        std::vector<Step> steps;
        steps.reserve(100'000);
        for (int index = 0; index < 100'000; ++index) {
            steps.push_back(stepAt("a.cu", 3, std::to_string(index) + std::string(35, ' ') + "\n"));
        }
        ProgramDriver ui({saved(scratch, steps)});
        const auto* output = ui.find<OutputView>("output");
        ui.showTab("Output");
        ui.playhead().seek({54'321});
        QCOMPARE(output->stepText().trimmed(), "54321");
        const QScrollBar& bar = *output->verticalScrollBar();
        QVERIFY(bar.value() <= 54'321 && 54'321 < bar.value() + bar.pageStep());
    }
};

const bool programTraceSuite = registerSuite<ProgramTraceTest>("ProgramTraceTest");

} // namespace strideview::test

#include "program_trace_test.moc"
