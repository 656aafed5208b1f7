#include "app/cli/command_line.h"

#include "app/cli/commands.h"
#include "app/lesson/script/library.h"
#include "app/window/application.h"
#include "app/window/main_window.h"
#include "core/base/error.h"
#include "core/device/gpu.h"

#include <QFileInfo>
#include <csignal>
#include <cstdio>

namespace strideview {
namespace {

void openWindow(const Options& options) {
    const QString file = QFile::decodeName(options.input.c_str());
    if (!file.isEmpty() && !QFileInfo::exists(file)) {
        throw Error(options.input + ": no such file or command (see strideview --help)");
    }
    // A wrong name or a malformed lesson needs no window.
    const auto lesson = options.lesson.empty()
                            ? nullptr
                            : std::make_shared<const Lesson>(findLesson(pathOf(options.lesson)));
    if (options.device == DeviceChoice::Gpu) {
        openGpu();
    }
    if (!hasDisplay()) {
        throw Error("the window needs a display, and DISPLAY is not set; the commands in "
                    "strideview --help need none");
    }
    const auto application = makeApplication();
    MainWindow window({.file = file,
                       .type = options.type,
                       .device = options.device,
                       .reading = options.reading,
                       .readLesson = lesson});
    window.show();
    QApplication::exec();
}

int dispatch(const Options& options) {
    switch (options.command) {
    case Command::Nothing:

        break;
    case Command::Window:
        openWindow(options);
        break;
    case Command::Devices:
        listDevices(options);
        break;
    case Command::Info:
        printInfo(options);
        break;
    case Command::Run:
        runKernel(options);
        break;
    case Command::Export:
        exportStep(options);
        break;
    case Command::Bench:
        benchLayouts(options);
        break;
    case Command::Check:
        return checkProgram(options);
    case Command::Lessons:
        return listLessons(options);
    }
    return 0;
}

} // namespace

int runCommandLine(int count, const char* const* arguments) {
    std::signal(SIGXFSZ, SIG_IGN); // a limit on file sizes becomes a failed write with a message
    try {
        const int status = dispatch(parseOptions(count, arguments));
        if (std::fflush(stdout) != 0) {
            throw Error("standard output cannot be written");
        }
        return status;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "strideview: %s\n", messageOf(error));
        return 2;
    }
}

} // namespace strideview
