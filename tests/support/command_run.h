#pragma once

#include "tests/support/files.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <sys/resource.h>

namespace strideview::test {

struct Answer {
    /// -1 if a signal ended the program.
    int status;
    QByteArray output;
    QString errors;

    QJsonValue operator[](const char* key) const { return QJsonDocument::fromJson(output)[key]; }
};

/// The real program, in a scratch folder, without a display.
class CommandRun {
public:
    CommandRun(const Scratch& folder, const QString& arguments,
               rlim_t addressSpace = RLIM_INFINITY) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
            environment.remove(name);
        }
        m_process.setProcessEnvironment(environment);
        m_process.setWorkingDirectory(folder.path("").c_str());
        m_process.setChildProcessModifier([addressSpace] {
            const rlimit limit{addressSpace, addressSpace};
            setrlimit(RLIMIT_AS, &limit);
        });
        m_process.start(QCoreApplication::applicationDirPath() + "/strideview",
                        QProcess::splitCommand(arguments));
    }

    [[nodiscard]] pid_t id() const { return static_cast<pid_t>(m_process.processId()); }

    Answer finish() {
        m_process.waitForFinished(-1);
        return {m_process.exitStatus() == QProcess::NormalExit ? m_process.exitCode() : -1,
                m_process.readAllStandardOutput(), m_process.readAllStandardError()};
    }

private:
    QProcess m_process;
};

} // namespace strideview::test
