// edit_benchmark [gpu]: edits a 3 x 3 blur of a 1024 x 1024 matrix in the window, and times the way
// from Run to the new picture. Exit status 1 if the target is missed.

#include "app/live/live_view.h"
#include "app/program/editor/code_editor.h"
#include "app/window/application.h"
#include "app/window/main_window.h"
#include "core/base/error.h"
#include "core/formats/npy.h"
#include "core/formats/output_file.h"
#include "core/matrix/sample.h"

#include <QApplication>
#include <QTemporaryDir>
#include <QTest>
#include <fmt/core.h>

namespace strideview {
namespace {

void settle(MainWindow& window) {
    const QDeadlineTimer patience(std::chrono::minutes(1));
    do {
        QTest::qWait(1);
        if (patience.hasExpired()) {
            throw Error("the window is still busy after a minute");
        }
    } while (window.busy() || !window.live().controller().idle());
    QGuiApplication::sync(); // paints all that changed, and waits for the display server
}

bool measure(bool onGpu) {
    const QTemporaryDir folder;
    qputenv("XDG_CONFIG_HOME", folder.path().toLocal8Bit());
    const auto application = makeApplication();
    OutputFile file(folder.filePath("random.npy"));
    writeNpy(makeSample(Pattern::Random, Shape::matrix(1024, 1024), ElementType::Float32), file);
    file.commit();
    MainWindow window({.file = folder.filePath("random.npy"),
                       .device = onGpu ? DeviceChoice::Gpu : DeviceChoice::Simulated,
                       .kernelFile = QCoreApplication::applicationDirPath() +
                                     "/test-data/programs/bare/blur.cu"});
    window.show();
    window.activateWindow();
    QTest::qWait(100);
    settle(window);
    window.live().controller().select(CellIndex{0, 500, 500});

    auto* editor = window.findChild<CodeEditor*>("editor");
    const QString source = editor->toPlainText();
    std::vector<double> times;
    std::string shown;
    for (int round = 0; round < 12; ++round) {
        editor->setPlainText(
            QString(source).replace("sum / 9", QString("sum / %1").arg(10 + round)));
        const auto begin = std::chrono::steady_clock::now();
        QTest::keyClick(window.windowHandle(), Qt::Key_R,
                        onGpu ? Qt::ControlModifier | Qt::ShiftModifier : Qt::ControlModifier);
        settle(window);
        times.push_back(
            std::chrono::duration<double>(std::chrono::steady_clock::now() - begin).count());
        const std::string now = window.live().controller().readings().selected.at(Subject::Result);
        if (std::exchange(shown, now) == now) {
            throw Error("the edit has not changed the result");
        }
    }
    const double first = times.front();
    times.erase(times.begin());
    std::ranges::sort(times);
    const double median = times[times.size() / 2];
    fmt::print(
        "From an edit to the picture on the {}: median {:.2f} s, slowest {:.2f} s, the first "
        "run {:.2f} s  target 0.5: {}\n",
        onGpu ? "GPU" : "simulated device", median, times.back(), first,
        median <= 0.5 ? "met" : "MISSED");
    return median <= 0.5;
}

} // namespace
} // namespace strideview

int main(int count, char** arguments) {
    try {
        return strideview::measure(count > 1 && std::string_view(arguments[1]) == "gpu") ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "edit_benchmark: %s\n", error.what());
        return 2;
    }
}
