#include "app/live/gl_surface.h"
#include "app/live/live_view.h"
#include "core/device/gpu.h"
#include "tests/support/suites.h"
#include "tests/support/window_driver.h"

#include <QSet>
#include <QTest>

namespace strideview::test {
namespace {

QImage screenOf(WindowDriver& ui, Subject subject = Subject::Result) {
    return ui.window().live().canvas(subject).glSurface()->grabFramebuffer();
}

qsizetype coloursIn(const QImage& image) {
    const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
    return QSet<QRgb>(pixels, pixels + image.width() * image.height()).size();
}

} // namespace

/// Needs a GPU that also drives the display.
class InteropTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        const GpuSurvey survey = surveyGpus();
        suiteSkipped = survey.gpus.empty();
        if (suiteSkipped) {
            QSKIP(("no GPU: " + survey.obstacle).c_str());
        }
        WindowDriver ui({.device = DeviceChoice::Gpu});
        ui.click("liveTab");
        const QString obstacle = ui.live().interopObstacle();
        // Any other obstacle is a failure, which the tests below report.
        suiteSkipped = obstacle.contains("display") || obstacle.contains("cudaGLGetDevices");
        if (suiteSkipped) {
            QCOMPARE(ui.live().path(), PaintPath::ThroughHost);
            QSKIP(qPrintable("the GPU does not drive this display: " + obstacle));
        }
    }

    void interopIsInUseAndPaintsWhatTheFallbackDoes() {
        WindowDriver ui({.device = DeviceChoice::Gpu});
        ui.click("liveTab");
        for (const Layout layout : allLayouts) {
            ui.choose("liveLayout", std::string(nameOf(layout)).c_str());
            const QImage input = screenOf(ui);
            ui.window().resize(ui.window().size() + QSize(31, 7)); // the texture is registered anew
            ui.press(Qt::Key_Right, {}, 12);
            QCOMPARE(ui.live().interopObstacle(), "");
            QCOMPARE(ui.live().path(), PaintPath::Interop);
            QVERIFY(ui.text("status").startsWith("CUDA–OpenGL interop"));
            QVERIFY(ui.window().live().canvas().frame().pixels.isNull());
            const QImage throughInterop = screenOf(ui);
            QVERIFY(coloursIn(throughInterop) > coloursIn(input));

            ui.click("reset"); // so that the texture no longer holds what is to be compared
            ui.click("interop");
            ui.press(Qt::Key_Right, {}, 12);
            QCOMPARE(ui.live().path(), PaintPath::ThroughHost);
            QVERIFY(ui.text("status").contains("because interop is switched off"));
            QCOMPARE(screenOf(ui), throughInterop);
            QCOMPARE(ui.live().launches(), 12U);
            ui.click("interop");
        }
    }

    void eachPictureOfSeveralIsPaintedThroughInterop() {
        WindowDriver ui({.device = DeviceChoice::Gpu});
        ui.click("liveTab");
        ui.choose("liveLayout", "stacked-texture");
        ui.click("showAll");
        const auto screens = [&ui] {
            ui.press(Qt::Key_Right, {}, 4);
            return QList{screenOf(ui, Subject::Input), screenOf(ui),
                         screenOf(ui, Subject::Difference)};
        };
        const QList<QImage> throughInterop = screens();
        QCOMPARE(ui.live().path(), PaintPath::Interop);
        QVERIFY(ui.window().live().canvas(Subject::Difference).frame().pixels.isNull());
        QVERIFY(std::ranges::all_of(throughInterop,
                                    [](const QImage& each) { return coloursIn(each) > 10; }));
        ui.click("reset");
        ui.click("interop");
        QCOMPARE(screens(), throughInterop);
        QCOMPARE(ui.live().path(), PaintPath::ThroughHost);
    }

    void theGpuAndTheSimulatedDeviceShowTheSamePicture() {
        const auto pictureOn = [](DeviceChoice device) {
            WindowDriver ui({.device = device});
            ui.click("liveTab");
            ui.press(Qt::Key_Right, {}, 5);
            return screenOf(ui);
        };
        QCOMPARE(pictureOn(DeviceChoice::Gpu), pictureOn(DeviceChoice::Simulated));
    }

    void withoutOpenGlTheGpuStillPaintsAndSaysWhy() {
        WindowDriver ui({.device = DeviceChoice::Gpu, .surface = SurfaceChoice::Raster});
        ui.click("liveTab");
        QVERIFY(ui.text("status").contains("through host memory, because OpenGL is not available"));
        QVERIFY(coloursIn(ui.window().live().canvas().frame().pixels) > 10);
    }
};

const bool interopSuite = registerSuite<InteropTest>("InteropTest");

} // namespace strideview::test

#include "interop_test.moc"
