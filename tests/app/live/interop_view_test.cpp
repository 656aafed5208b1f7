#include "core/device/gpu.h"
#include "tests/app/live/colours_in.h"
#include "tests/app/live/offscreen_live.h"
#include "tests/support/suites.h"

#include <QGuiApplication>

namespace strideview::test {

/// The Live view on a GPU. It needs a display whose OpenGL runs on that GPU. InteropTest covers the
/// painting itself on a machine without one.
class InteropViewTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        const GpuSurvey survey = surveyGpus();
        suiteSkipped = survey.gpus.empty();
        if (suiteSkipped) {
            QSKIP(("no GPU: " + survey.obstacle).c_str());
        }
        suiteSkipped = QGuiApplication::platformName() == "eglfs";
        if (suiteSkipped) {
            QSKIP("OpenGL widgets need a window system");
        }
        OffscreenLive live(DeviceChoice::Gpu);
        const QString obstacle = live.controller().presenter().interopObstacle();
        // A display's OpenGL may be another device's, or missing.
        suiteSkipped = obstacle.contains("display") || obstacle.contains("cudaGLGetDevices");
        if (suiteSkipped) {
            QCOMPARE(live.controller().presenter().path(), PaintPath::ThroughHost);
            QSKIP(qPrintable("OpenGL does not run on the GPU here: " + obstacle));
        }
        QCOMPARE(obstacle, "");
    }

    void interopIsInUseAndPaintsWhatTheFallbackDoes() {
        OffscreenLive live(DeviceChoice::Gpu);
        const FramePresenter& presenter = live.controller().presenter();
        for (const Layout layout : allLayouts) {
            live.chooseLayout(layout);
            const QImage input = live.screenOf();
            live.grow({31, 7}); // the texture has to be registered again
            live.sweep(12);
            QCOMPARE(presenter.interopObstacle(), "");
            QCOMPARE(presenter.path(), PaintPath::Interop);
            QVERIFY(live.status().startsWith("CUDA–OpenGL interop"));
            QVERIFY(live.canvas().frame().pixels.isNull());
            const QImage throughInterop = live.screenOf();
            QVERIFY(throughInterop.size() != input.size());
            QVERIFY(coloursIn(throughInterop) > coloursIn(input));

            live.click("reset"); // so that the texture no longer holds what is to be compared
            live.click("interop");
            live.sweep(12);
            QCOMPARE(presenter.path(), PaintPath::ThroughHost);
            QVERIFY(live.status().contains("because interop is switched off"));
            QCOMPARE(live.screenOf(), throughInterop);
            QCOMPARE(live.controller().run().launches(), 12U);
            live.click("interop");
        }
    }

    void eachPictureOfSeveralIsPaintedThroughInterop() {
        OffscreenLive live(DeviceChoice::Gpu);
        live.chooseLayout(Layout::StackedTexture);
        live.click("showAll");
        const auto screens = [&live] {
            live.sweep(4);
            return QList{live.screenOf(Subject::Input), live.screenOf(),
                         live.screenOf(Subject::Difference)};
        };
        const QList<QImage> throughInterop = screens();
        QCOMPARE(live.controller().presenter().path(), PaintPath::Interop);
        QVERIFY(live.canvas(Subject::Difference).frame().pixels.isNull());
        QVERIFY(std::ranges::all_of(throughInterop,
                                    [](const QImage& each) { return coloursIn(each) > 10; }));
        live.click("reset");
        live.click("interop");
        QCOMPARE(screens(), throughInterop);
        QCOMPARE(live.controller().presenter().path(), PaintPath::ThroughHost);
    }

    void theGpuAndTheSimulatedDeviceShowTheSamePicture() {
        const auto pictureOn = [](DeviceChoice device) {
            OffscreenLive live(device);
            live.sweep(5);
            return live.screenOf();
        };
        const QImage onGpu = pictureOn(DeviceChoice::Gpu);
        QVERIFY(coloursIn(onGpu) > 10);
        QCOMPARE(onGpu, pictureOn(DeviceChoice::Simulated));
    }

    void withoutOpenGlTheGpuStillPaintsAndSaysWhy() {
        OffscreenLive live(DeviceChoice::Gpu, SurfaceChoice::Raster);
        QVERIFY(live.status().contains("through host memory, because OpenGL is not available"));
        QVERIFY(coloursIn(live.canvas().frame().pixels) > 10);
    }
};

const bool interopViewSuite = registerSuite<InteropViewTest>("InteropViewTest");

} // namespace strideview::test

#include "interop_view_test.moc"
