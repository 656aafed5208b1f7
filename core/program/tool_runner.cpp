#include "core/program/tool_runner.h"

#include "core/program/child_process.h"

#include <algorithm>
#include <deque>
#include <fmt/core.h>

namespace strideview {
namespace {

double buildSeconds(const ProgramLimits& limits) {
    return std::clamp(limits.seconds, 60.0, 1e6);
}

} // namespace

ToolRunner::ToolRunner(const ProgramRequest& request, QString folder, Progress progress)
    : m_request(request),
      m_folder(std::move(folder)),
      m_progress(std::move(progress)),
      m_deadline(static_cast<qint64>(buildSeconds(request.limits) * 1000)) {}

std::optional<QString> ToolRunner::run(const std::vector<Tool>& tools) const {
    std::deque<ChildProcess> processes;
    for (const Tool& tool : tools) {
        ChildProcess& process = processes.emplace_back();
        QStringList environment = QProcess::systemEnvironment()
                                  << "LC_ALL=C" << "TMPDIR=" + m_folder;
        process.setEnvironment(tool.variable.isEmpty() ? environment
                                                       : environment << tool.variable);
        process.setWorkingDirectory(m_folder);
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.setStandardInputFile(QProcess::nullDevice());
        process.begin(tool.program, tool.arguments);
    }
    std::optional<QString> log;
    for (ChildProcess& process : processes) {
        while (!process.ended()) {
            m_progress.report(0.1);
            if (*m_request.stop) {
                throw BuildStopped{"the build was stopped"};
            }
            if (m_deadline.hasExpired() ||
                process.residentBytes() >
                    std::max(m_request.limits.memoryBytes, ProgramLimits().memoryBytes)) {
                throw BuildStopped{fmt::format("the compiler passed its limit of {} s or of memory",
                                               buildSeconds(m_request.limits))};
            }
        }
        if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
            log = log.value_or("") + QString::fromUtf8(process.readAll());
        }
    }
    return log;
}

} // namespace strideview
