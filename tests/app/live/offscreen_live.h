#pragma once

#include "app/live/gl_surface.h"
#include "app/live/live_view.h"
#include "core/matrix/sample.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QCoreApplication>
#include <QTest>

namespace strideview::test {

/// The real Live view on a hot plate, but never shown, so that it needs no window system. Its
/// OpenGL widgets draw into frame buffers on off-screen surfaces. Each action waits for its frames.
class OffscreenLive : public LiveView {
public:
    explicit OffscreenLive(DeviceChoice device, SurfaceChoice surface = SurfaceChoice::OpenGl)
        : LiveView(surface) {
        resize(1000, 640);
        setDevice(device);
        setSource(
            {"Sample", std::make_shared<const Matrix>(makeSample(
                           Pattern::HotPlate, Shape::matrix(120, 128), ElementType::Float32))});
        upload();
    }

    void chooseLayout(Layout layout) {
        auto* box = findChild<QComboBox*>("liveLayout");
        const QString name = QString::fromStdString(std::string(nameOf(layout)));
        box->setCurrentText(name);
        QCOMPARE(box->currentText(), name);
        upload();
    }

    void click(const char* button) {
        findChild<QAbstractButton*>(button)->click();
        settle();
    }

    void sweep(int times) {
        for (int time = 0; time < times; ++time) {
            controller().stepOnce();
        }
        settle();
    }

    void grow(QSize by) {
        resize(size() + by);
        settle();
    }

    /// Reads back what OpenGL has drawn for one picture.
    QImage screenOf(Subject subject = Subject::Result) {
        return canvas(subject).glSurface()->grabFramebuffer();
    }

private:
    /// A view that is not shown does not upload its matrix by itself.
    void upload() {
        rebuild();
        settle();
    }

    /// A frame can change the text round the pictures, and with it their size, so this goes on
    /// until the sizes stay as they are.
    void settle() {
        waitForFrames();
        QList<QSize> before;
        do {
            before = canvasSizes();
            // Hidden widgets get their layout, their resize events and their OpenGL contexts only
            // when they are grabbed.
            grab(QRect(0, 0, 1, 1));
            waitForFrames();
        } while (canvasSizes() != before);
    }

    void waitForFrames() {
        constexpr int patience = 120'000;
        QCoreApplication::processEvents();
        QVERIFY(
            QTest::qWaitFor([this] { return !job().running() && controller().idle(); }, patience));
    }

    [[nodiscard]] QList<QSize> canvasSizes() const {
        QList<QSize> sizes;
        for (const Subject subject : allSubjects) {
            sizes << canvas(subject).size();
        }
        return sizes;
    }
};

} // namespace strideview::test
