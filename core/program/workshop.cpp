#include "core/program/workshop.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/program/child_process.h"
#include "core/program/installation.h"
#include "core/runtime/channel.h"

#include <QDir>
#include <deque>
#include <fmt/core.h>

namespace strideview {
namespace {

double buildSeconds(const ProgramLimits& limits) {
    return std::clamp(limits.seconds, 60.0, 1e6);
}

} // namespace

Workshop::Workshop(const ProgramRequest& given, const std::vector<SourceFile>& files,
                   Progress progress)
    : request(given),
      sources(files),
      m_folder(QDir::temp().filePath("strideview-XXXXXX")),
      m_progress(std::move(progress)),
      m_deadline(static_cast<qint64>(buildSeconds(given.limits) * 1000)) {
    const QString link = QString::fromUtf8(QByteArrayView(channel::localFolder)).chopped(1);
    if (!m_folder.isValid() || !QFile::link(QFileInfo(request.path).absolutePath(), path(link)) ||
        !QFile::link(supportFile("wrapped.txt"), path("wrapped.txt"))) {
        throw Error(fmt::format("the program cannot be built in {}: {}",
                                QDir::tempPath().toStdString(),
                                m_folder.errorString().toStdString()));
    }
}

void Workshop::write(const QString& name, const QByteArray& bytes) const {
    QFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush()) {
        throw Error(fmt::format("the program cannot be built in {}: {}",
                                QDir::tempPath().toStdString(), file.errorString().toStdString()));
    }
}

void Workshop::writeSource(const QString& text) const {
    std::string name;
    for (const char byte : sources.front().name) {
        name += byte == '"' || byte == '\\' || byte == '\n' ? fmt::format("\\{:03o}", byte)
                                                            : std::string(1, byte);
    }
    write(sourceName, QByteArray::fromStdString("#line 1 \"" + name + "\"\n") + text.toUtf8());
}

std::optional<QString> Workshop::run(const std::vector<Tool>& tools) const {
    std::deque<ChildProcess> processes;
    for (const Tool& tool : tools) {
        ChildProcess& process = processes.emplace_back();
        QStringList environment = QProcess::systemEnvironment()
                                  << "LC_ALL=C" << "TMPDIR=" + m_folder.path();
        process.setEnvironment(tool.variable.isEmpty() ? environment
                                                       : environment << tool.variable);
        process.setWorkingDirectory(m_folder.path());
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.setStandardInputFile(QProcess::nullDevice());
        process.begin(tool.program, tool.arguments);
    }
    std::optional<QString> log;
    for (ChildProcess& process : processes) {
        while (!process.ended()) {
            m_progress.report(0.1);
            if (*request.stop) {
                throw BuildStopped{"the build was stopped"};
            }
            if (m_deadline.hasExpired() ||
                process.residentBytes() >
                    std::max(request.limits.memoryBytes, ProgramLimits().memoryBytes)) {
                throw BuildStopped{fmt::format("the compiler passed its limit of {} s or of memory",
                                               buildSeconds(request.limits))};
            }
        }
        if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
            log = log.value_or("") + QString::fromUtf8(process.readAll());
        }
    }
    return log;
}

QString supportFile(const QString& name) {
    const QString path = installedPath("lib/strideview/" + name);
    if (!QFileInfo::exists(path)) {
        throw Error(path.toStdString() + " is missing, and programs cannot be run without it");
    }
    return path;
}

} // namespace strideview
