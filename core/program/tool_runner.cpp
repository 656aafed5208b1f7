#include "core/program/tool_runner.h"

#include "core/base/text.h"
#include "core/program/temporary_folder.h"
#include "core/program/tool_failure.h"

#include <QFileInfo>
#include <algorithm>
#include <fmt/core.h>

namespace strideview {

ToolRunner::ToolRunner(const ProgramRequest& request, QString folder, Progress progress)
    : m_request(request), m_folder(std::move(folder)), m_progress(std::move(progress)) {}

std::optional<QString> ToolRunner::run(const std::vector<Tool>& tools) {
    std::vector<ChildProcess> processes(tools.size());
    for (std::size_t index = 0; index < tools.size(); ++index) {
        start(tools[index], processes[index]);
    }
    for (bool running = true; running;) {
        running = false;
        for (ChildProcess& process : processes) {
            if (!process.poll()) {
                running = true;
                enforceLimits(process);
            }
        }
    }

    std::optional<QString> log;
    std::optional<std::string> failure;
    for (std::size_t index = 0; index < tools.size(); ++index) {
        ChildProcess& process = processes[index];
        const ToolEnding ending{process.fatalSignal(), process.exitValue(),
                                QString::fromUtf8(process.readAll())};
        if (ending.signal == 0 && ending.exitValue == 0) {
            continue;
        }
        if (const std::optional<std::string> cause = toolFailure(ending)) {
            failure = fmt::format("the {} ({}) {}", tools[index].role,
                                  QFileInfo(tools[index].program).fileName().toStdString(), *cause);
        } else {
            log = log.value_or("") + ending.log;
        }
    }
    if (failure && !log) {
        throw ToolError(
            fmt::format("the program cannot be built in {}: {}; this is not a compile error",
                        temporaryRoot().native(), *failure));
    }
    return log;
}

void ToolRunner::start(const Tool& tool, ChildProcess& process) const {
    QStringList environment = QProcess::systemEnvironment() << "LC_ALL=C" << "TMPDIR=" + m_folder;
    process.setEnvironment(tool.variable.isEmpty() ? environment : environment << tool.variable);
    process.setWorkingDirectory(m_folder);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardInputFile(tool.inputFile);
    process.begin(tool.program, tool.arguments);
}

void ToolRunner::enforceLimits(const ChildProcess& process) {
    const double mostSeconds = std::max(m_request.limits.seconds, 60.0);
    const std::size_t mostBytes =
        std::max(m_request.limits.memoryBytes, ProgramLimits().memoryBytes);
    m_progress.report(0.1);
    m_seconds += m_clock.tick();
    if (*m_request.stop) {
        throw BuildStopped{"the build was stopped"};
    }
    if (m_seconds > mostSeconds) {
        const std::string& control = m_request.timeLimitControl;
        throw BuildStopped{fmt::format("the compiler passed its time limit of {} s{}", mostSeconds,
                                       control.empty() ? "" : "; raise it with " + control)};
    }
    if (process.residentBytes() > mostBytes) {
        throw BuildStopped{"the compiler passed its memory limit of " + byteSize(mostBytes)};
    }
}

} // namespace strideview
