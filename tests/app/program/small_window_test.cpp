#include "app/steps/playhead.h"
#include "tests/app/program/program_driver.h"
#include "tests/support/suites.h"

#include <QLayout>
#include <QSpinBox>
#include <QTest>

namespace strideview::test {
namespace {

/// The second launch runs past the end of its array.
constexpr const char* threeAxesProgram = R"(__global__ void fill(float *a, int n) {
    if (threadIdx.x + threadIdx.y + threadIdx.z + blockIdx.y + blockIdx.z == 0)
        a[blockIdx.x + n] = 1;
}
int main() {
    float *a;
    cudaMalloc(&a, 200 * sizeof(float));
    fill<<<dim3(120, 2, 2), dim3(16, 2, 2)>>>(a, 0);
    fill<<<dim3(120, 2, 2), dim3(16, 2, 2)>>>(a, 100);
    cudaFree(a);
}
)";

/// Empty if the window has taken the size of a small screen, less a title bar and a panel.
QString tooLargeFor1024(WindowDriver& ui) {
    const QSize screen(1024, 700);
    ui.window().resize(screen);
    ui.settle();
    ui.window().layout()->activate();
    const QSize least = ui.window().minimumSizeHint().expandedTo(ui.window().size());
    return least == screen ? QString() : QString("%1 x %2").arg(least.width()).arg(least.height());
}

} // namespace

class SmallWindowTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { removeDrafts(); }

    void everyViewOfAMatrixFits() {
        WindowDriver ui;
        QCOMPARE(tooLargeFor1024(ui), "");
        for (const Qt::Key view : {Qt::Key_2, Qt::Key_3, Qt::Key_4}) {
            ui.press(view, Qt::ControlModifier);
            QCOMPARE(tooLargeFor1024(ui), "");
        }
    }

    /// These two have the most in their bar.
    void aLessonFits() {
        for (const char* lesson : {"image-stacks", "bounding-boxes"}) {
            WindowOptions options;
            options.lesson = lesson;
            WindowDriver ui(options);
            for (int slide = 0; slide < 4; ++slide) {
                QCOMPARE(tooLargeFor1024(ui), "");
                ui.press(Qt::Key_Right);
            }
        }
    }

    void aProgramFitsWithItsFindingAndItsThreads() {
        const Scratch scratch;
        ProgramDriver ui({scratch.write("a.cu", threeAxesProgram).c_str()});
        ui.run();
        ui.press(Qt::Key_T);
        QVERIFY(ui.find("threadIdx.z")->isVisible());
        ui.press(Qt::Key_F, Qt::ControlModifier);
        QCOMPARE(tooLargeFor1024(ui), "");

        QTest::mouseClick(ui.window().windowHandle(), Qt::LeftButton, {},
                          ui.find("blockIdx.x")->mapTo(&ui.window(), QPoint(30, 10)));
        ui.typeText("17");
        QCOMPARE(ui.find<QSpinBox>("blockIdx.x")->value(), 17);
        QCOMPARE(ui.playhead().frame().thread, 17U * 64);

        ui.playhead().seek({ui.playhead().plan()->trace().launchSteps().front()});
        ui.showTab("Costs");
        QCOMPARE(tooLargeFor1024(ui), "");
    }
};

const bool smallWindowSuite = registerSuite<SmallWindowTest>("SmallWindowTest");

} // namespace strideview::test

#include "small_window_test.moc"
