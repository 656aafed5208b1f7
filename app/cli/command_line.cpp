#include "app/cli/command_line.h"

#include "app/cli/commands.h"
#include "app/cli/display.h"
#include "app/cli/standard_streams.h"
#include "app/jobs/window_options.h"
#include "app/lesson/script/library.h"
#include "core/base/error.h"
#include "core/device/gpu.h"

#include <QFileInfo>
#include <cstdio>

namespace strideview {
namespace {

/// Throws an Error for all that can be found wrong before a window is opened.
WindowOptions windowOptionsOf(const Options& options) {
    const QString file = QFile::decodeName(options.input.c_str());
    if (!file.isEmpty() && !QFileInfo::exists(file)) {
        throw Error(options.input + ": no such file or command (see strideview --help)");
    }
    if (!options.own.file.empty() && !QFileInfo::exists(pathOf(options.own.file))) {
        throw Error(options.own.file + ": no such file");
    }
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
    return {.file = file,
            .type = options.type,
            .device = options.device,
            .reading = options.reading,
            .readLesson = lesson,
            .kernelFile = pathOf(options.own.file),
            .kernelName = options.own.names.empty() ? "" : options.own.names.front(),
            .buildOptions = options.project.commandLine(QFileInfo(file).absolutePath())};
}

int dispatch(const Options& options, WindowRunner runWindow) {
    switch (options.command) {
    case Command::Nothing:
        break;
    case Command::Window:
        runWindow(windowOptionsOf(options));
        break;
    case Command::Devices:
        listDevices(options);
        break;
    case Command::Info:
        printInfo(options);
        break;
    case Command::Run:
        if (!options.own.file.empty()) {
            return runOwnKernel(options);
        }
        runKernel(options);
        break;
    case Command::Export:
        exportStep(options);
        break;
    case Command::Bench:
        if (!options.own.file.empty()) {
            return raceOwnKernels(options);
        }
        benchLayouts(options);
        break;
    case Command::Why:
        explainCell(options);
        break;
    case Command::Diff:
        return diffMatrices(options);
    case Command::Check:
        return checkProgram(options);
    case Command::Fix:
        return fixProgram(options);
    case Command::Lessons:
        return listLessons(options);
    }
    return 0;
}

} // namespace

int runCommandLine(int count, const char* const* arguments, WindowRunner runWindow) {
    guardStandardStreams();
    try {
        return dispatch(parseOptions(count, arguments), runWindow);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "strideview: %s\n", messageOf(error));
        return 2;
    }
}

} // namespace strideview
