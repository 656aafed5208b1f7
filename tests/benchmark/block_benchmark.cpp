// block_benchmark [SIZE]: runs the tiled product of two SIZE x SIZE matrices in the window, asks
// why its last cell has its value, and times the steps inside that cell's block. Exit status 1 if a
// target is missed.

#include "app/inside/array_canvas.h"
#include "app/inside/arrays_view.h"
#include "app/steps/steps_view.h"
#include "app/window/application.h"
#include "app/window/main_window.h"
#include "core/base/error.h"

#include <QApplication>
#include <QLineEdit>
#include <QTemporaryDir>
#include <QTest>
#include <fmt/core.h>
#include <random>

namespace strideview {
namespace {

void settle(const MainWindow& window) {
    QTest::qWait(100);
    if (!QTest::qWaitFor([&] { return !window.busy(); }, 600'000)) {
        throw Error("the window is still busy after ten minutes");
    }
}

void enterLastBlock(MainWindow& window, std::size_t size) {
    window.show();
    window.activateWindow();
    settle(window);
    window.findChild<QLineEdit*>("arguments")->setText(QString::number(size));
    QTest::keyClick(window.windowHandle(), Qt::Key_R, Qt::ControlModifier);
    settle(window);
    ArraysView& arrays = window.steps().arrays();
    if (!arrays.isVisible()) {
        throw Error("the program's launch is not on show");
    }
    arrays.activate({arrays.canvas().page().panes.back().id, size * size - 1});
    settle(window);
    if (!arrays.walk().viewer()) {
        throw Error("the block has not opened");
    }
}

/// Prints the median and the 95th percentile of a move and its repaint, and returns the latter.
template <class Move>
double timeMoves(const std::string& what, const Move& move) {
    using Clock = std::chrono::steady_clock;
    std::vector<double> times;
    for (int round = 0; round < 300; ++round) {
        const Clock::time_point begin = Clock::now();
        move();
        QGuiApplication::sync(); // paints all that changed, and waits for the display server
        times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - begin).count());
    }
    std::ranges::sort(times);
    const double slow = times[times.size() * 95 / 100];
    fmt::print("{:<34} median {:5.1f} ms, 95% {:5.1f} ms  target 16: {}\n", what,
               times[times.size() / 2], slow, slow < 16 ? "met" : "MISSED");
    return slow;
}

bool measure(std::size_t size) {
    const QTemporaryDir folder;
    qputenv("XDG_CONFIG_HOME", folder.path().toLocal8Bit());
    const auto application = makeApplication();
    MainWindow window(
        {.file = QCoreApplication::applicationDirPath() + "/test-data/benchmark/product.cu",
         .device = DeviceChoice::Simulated});
    enterLastBlock(window, size);
    BlockWalk& walk = window.steps().arrays().walk();
    std::mt19937 generator(1);
    double slowest = 0;
    for (const QSize pixels : {QSize(1280, 720), QSize(1920, 1080)}) {
        window.resize(pixels);
        settle(window);
        const std::string where = fmt::format(" at {}x{}", pixels.width(), pixels.height());
        walk.seek(0);
        slowest = std::max(
            {slowest, timeMoves("a line forwards" + where, [&] { walk.stepLine(1); }),
             timeMoves("a line back" + where, [&] { walk.stepLine(-1); }),
             timeMoves("to any step" + where, [&] { walk.seek(generator() % walk.stepCount()); })});
    }
    return slowest < 16;
}

} // namespace
} // namespace strideview

int main(int count, char** arguments) {
    try {
        return strideview::measure(count > 1 ? std::stoul(arguments[1]) : 512) ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "block_benchmark: %s\n", error.what());
        return 2;
    }
}
