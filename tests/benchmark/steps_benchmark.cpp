// strideview_benchmark [SIZE]: records one `relax` sweep of a random SIZE x SIZE float32 matrix,
// jagged, on the simulated device, and views the trace. Exit status 1 if a target is missed.
// Each figure comes from a fresh process, so that its peak memory is its own.

#include "app/steps/steps_view.h"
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
#include <fstream>
#include <random>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

namespace strideview {
namespace {

using Clock = std::chrono::steady_clock;

double millisecondsSince(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

struct Cost {
    double milliseconds;
    double peakMegabytes;
};

Cost spawn(std::vector<std::string> arguments) {
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(),
                           [](std::string& text) { return text.data(); });
    std::fflush(stdout);
    const Clock::time_point start = Clock::now();
    pid_t child = 0;
    int status = 0;
    rusage usage{};
    if (posix_spawn(&child, pointers[0], nullptr, nullptr, pointers.data(), environ) != 0 ||
        wait4(child, &status, 0, &usage) != child || status != 0) {
        throw Error(arguments[0] + " " + arguments[1] + " failed");
    }
    return {millisecondsSince(start), static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
}

double percentile(std::vector<double> values, std::size_t percent) {
    std::ranges::sort(values);
    return values.at((values.size() - 1) * percent / 100);
}

void makeMatrix(std::size_t size, const QString& path) {
    OutputFile file(path);
    writeNpy(makeSample(Pattern::Random, Shape::matrix(size, size), ElementType::Float32), file);
    file.commit();
}

/// Waits until the window has painted its steps.
void show(MainWindow& window, QSize size, bool ofFile) {
    window.resize(size);
    window.show();
    const auto ready = [&] {
        return window.steps().playhead().plan() && !(ofFile && window.busy());
    };
    if (!QTest::qWaitForWindowExposed(&window) || !QTest::qWaitFor(ready, 600'000)) {
        throw Error("the window did not come up");
    }
    window.repaint();
    QGuiApplication::sync();
}

/// Writes the clock's reading when the first picture is on the screen.
void start(const std::string& report) {
    const auto application = makeApplication();
    MainWindow window;
    show(window, {1280, 720}, false);
    std::ofstream(report) << Clock::now().time_since_epoch().count();
    window.close();
}

/// Writes the time to open, then the median and 95th percentile of a seek at each window size.
void view(const QString& trace, const std::string& report) {
    const auto application = makeApplication();
    const Clock::time_point opening = Clock::now();
    MainWindow window({.file = trace, .device = DeviceChoice::Simulated});
    show(window, {1280, 720}, true);
    std::ofstream figures(report);
    figures << millisecondsSince(opening) << ' ';
    Playhead& playhead = window.steps().playhead();
    std::mt19937 generator(1);
    for (const QSize size : {QSize(1280, 720), QSize(1920, 1080)}) {
        window.resize(size);
        QTest::qWait(200);
        std::vector<double> times;
        for (int seek = 0; seek < 1000; ++seek) {
            const Clock::time_point begin = Clock::now();
            playhead.seek({generator() % playhead.plan()->trace().stepCount()});
            QGuiApplication::sync(); // paints all that changed, and waits for the display server
            times.push_back(millisecondsSince(begin));
        }
        figures << percentile(times, 50) << ' ' << percentile(times, 95) << ' ';
    }
}

bool measure(std::size_t size) {
    const QTemporaryDir folder;
    qputenv("XDG_CONFIG_HOME", folder.path().toLocal8Bit());
    const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe");
    const std::string matrix = folder.filePath("random.npy").toStdString();
    const std::string trace = folder.filePath("random.svt").toStdString();
    const std::string report = folder.filePath("figures").toStdString();
    bool met = true;
    const auto print = [&met](const std::string& what, double figure, const char* unit,
                              double target = 0) {
        met = met && (target == 0 || figure < target);
        fmt::print("{:<42}{:>9.1f} {:<3}{}\n", what, figure, unit,
                   target == 0 ? ""
                               : fmt::format("  target {:.0f}: {}", target,
                                             figure < target ? "met" : "MISSED"));
    };

    spawn({self, "make", std::to_string(size), matrix});
    const Cost recording = spawn({self.parent_path() / "strideview", "run", matrix, "--layout",
                                  "jagged", "--kernel", "relax", "--device", "simulated", "--trace",
                                  trace, "--output", folder.filePath("result.npy").toStdString()});
    print("recording, time", recording.milliseconds, "ms");
    print("recording, peak memory", recording.peakMegabytes, "MB",
          7 * static_cast<double>(size * size * 4) / 1e6 + 200);
    print("trace file", static_cast<double>(std::filesystem::file_size(trace)) / 1e6, "MB");

    print("viewing, peak memory", spawn({self, "view", trace, report}).peakMegabytes, "MB", 400);
    std::ifstream figures(report);
    const auto next = [&figures] {
        double figure = NAN;
        figures >> figure;
        return figure;
    };
    print("opening the trace", next(), "ms");
    for (const std::string window : {"1280x720", "1920x1080"}) {
        print("seek and repaint at " + window + ", median", next(), "ms");
        print("seek and repaint at " + window + ", 95%", next(), "ms", 16);
    }

    std::vector<double> starts;
    for (int round = 0; round < 5; ++round) {
        const Clock::time_point begin = Clock::now();
        spawn({self, "start", report});
        Clock::rep shown = 0;
        std::ifstream(report) >> shown;
        starts.push_back(std::chrono::duration<double, std::milli>(Clock::duration(shown) -
                                                                   begin.time_since_epoch())
                             .count());
    }
    print("start to first picture, slowest of 5", percentile(starts, 100), "ms", 1000);
    return met;
}

} // namespace
} // namespace strideview

int main(int count, char** arguments) {
    using namespace strideview;
    try {
        const std::vector<std::string> words(arguments + 1, arguments + count);
        const std::string mode = words.empty() ? "8194" : words[0];
        if (mode == "make") {
            makeMatrix(std::stoul(words.at(1)), words.at(2).c_str());
        } else if (mode == "view") {
            view(words.at(1).c_str(), words.at(2));
        } else if (mode == "start") {
            start(words.at(1));
        } else {
            return measure(std::stoul(mode)) ? 0 : 1;
        }
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "strideview_benchmark: %s\n", error.what());
        return 2;
    }
}
