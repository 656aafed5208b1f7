#include "app/program/results/costs_views.h"
#include "app/steps/playhead.h"
#include "tests/app/program/program_driver.h"
#include "tests/support/suites.h"

#include <QAction>
#include <QTest>

namespace strideview::test {
namespace {

constexpr const char* stridedProgram = R"(__global__ void clear(float *a) { a[threadIdx.x] = 0; }
__global__ void spread(float *a, float *b) {
    float value = a[threadIdx.x];
    b[threadIdx.x * 8] = value;
}
int main() {
    float *a, *b;
    cudaMalloc(&a, 32 * sizeof(float));
    cudaMalloc(&b, 256 * sizeof(float));
    clear<<<1, 32>>>(a);
    spread<<<1, 32>>>(a, b);
    cudaFree(a);
    cudaFree(b);
}
)";

QString wordsIn(ProgramDriver& ui, const char* view) {
    return ui.find(view)->isVisible() ? ui.find(view)->accessibleName() : QString();
}

void clickCostsRow(ProgramDriver& ui, std::size_t row) {
    QTest::mouseClick(ui.find<CostsRowsView>("costsRows")->viewport(), Qt::LeftButton, {},
                      {100, CostsRowsView::heightFor(row) + 8});
    ui.settle();
}

} // namespace

class CostsTabTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { removeDrafts(); }

    void followsThePlayheadAndDrawsThePickedWarp() {
        const Scratch scratch;
        ProgramDriver ui({scratch.write("a.cu", stridedProgram).c_str()});
        const int usualHeight = ui.find("programTabs")->height();
        ui.showTab("Costs");
        QVERIFY(wordsIn(ui, "costsSummary").startsWith("Run the program"));
        ui.run();
        ui.showTab("Costs");
        ui.press(Qt::Key_Home);
        QCOMPARE(ui.text("costsLaunch"), "clear<<<1, 32>>>");
        QCOMPARE(ui.text("costsStep"), "nearest: step 3");
        QVERIFY(wordsIn(ui, "costsSummary").startsWith("Every warp is coalesced."));
        ui.click("nextLaunch");
        ui.click("nextLaunch");
        QCOMPARE(ui.text("costsStep"), "step 4");
        QVERIFY(wordsIn(ui, "costsSummary").startsWith("The store on line 4 takes 8 times"));

        clickCostsRow(ui, 1);
        QCOMPARE(ui.editor().marks().current, (LineSpan{4, 4}));
        QVERIFY(wordsIn(ui, "costsWarp").contains("128 B (blue) of the 1,024 B in 32 sectors"));
        const QWidget* summary = ui.find("costsSummary");
        QVERIFY(summary->parentWidget()->rect().contains(summary->geometry()));
        QVERIFY(ui.find("programTabs")->height() > usualHeight);

        for (const QString format : {"PNG", "SVG"}) {
            const QString path = QString::fromStdString(scratch.path("costs.")) + format.toLower();
            ui.answering({path},
                         [&] { ui.window().findChild<QAction*>("costsAs" + format)->trigger(); });
            QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(path), filePatience);
        }
        QVERIFY(QImage(scratch.path("costs.png").c_str()).width() > 1000);
        QVERIFY(contentsOf(scratch.path("costs.svg")).find("line 4: store b") != std::string::npos);

        clickCostsRow(ui, 1);
        QVERIFY(!ui.find("costsWarp")->isVisible());
        clickCostsRow(ui, 1);
        ui.click("previousLaunch"); // which has no second row
        QVERIFY(!ui.find("costsWarp")->isVisible());
        ui.showTab("Steps");
        QCOMPARE(ui.find("programTabs")->height(), usualHeight);
    }

    void saysWhatTheLastEditHasChanged() {
        const Scratch scratch;
        ProgramDriver ui({scratch.write("a.cu", stridedProgram).c_str()});
        const auto summaryOfRun = [&ui] {
            ui.run();
            ui.showTab("Costs");
            ui.press(Qt::Key_End);
            return wordsIn(ui, "costsSummary");
        };
        QVERIFY(!summaryOfRun().contains("Before"));
        ui.replaceLine(4, "// Neighbouring lanes store neighbours.\nb[threadIdx.x] = value;");
        const QString change = "Before your last edit: 8 times the sectors on line 5.";
        QVERIFY(summaryOfRun().contains(change));
        QVERIFY(summaryOfRun().contains(change));
        ui.press(Qt::Key_Home);
        QVERIFY(wordsIn(ui, "costsSummary").contains("Before your last edit: the same counts."));

        ui.press(Qt::Key_S, Qt::ControlModifier);
        ui.open(scratch.write("other.cu", stridedProgram));
        QVERIFY(!summaryOfRun().contains("Before"));
    }
};

const bool costsTabSuite = registerSuite<CostsTabTest>("CostsTabTest");

} // namespace strideview::test

#include "costs_tab_test.moc"
