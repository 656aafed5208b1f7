#include "core/program/child_process.h"

#include "core/base/error.h"

#include <QFile>
#include <csignal>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace strideview {

ChildProcess::ChildProcess(std::function<void()> prepare) {
    setChildProcessModifier([prepare = std::move(prepare)] {
        // A session, because a mere group would be stopped when it reads from a terminal.
        setsid();
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        const rlimit none{0, 0};
        setrlimit(RLIMIT_CORE, &none);
        if (prepare) {
            prepare();
        }
    });
}

ChildProcess::~ChildProcess() {
    if (m_group != 0) {
        ::kill(-m_group, SIGKILL);
        waitForFinished();
    }
}

void ChildProcess::begin(const QString& program, const QStringList& arguments) {
    start(program, arguments);
    if (!waitForStarted()) {
        throw Error(QString("%1 cannot be started: %2").arg(program, errorString()).toStdString());
    }
    m_group = static_cast<pid_t>(processId());
}

bool ChildProcess::ended() {
    return state() == NotRunning || waitForFinished(5);
}

void ChildProcess::signal(int number) const {
    ::kill(m_group, number);
}

std::size_t ChildProcess::residentBytes() const {
    QFile sizes(QString("/proc/%1/statm").arg(m_group));
    return sizes.open(QIODevice::ReadOnly) ? sizes.readLine().split(' ').value(1).toULongLong() *
                                                 static_cast<std::size_t>(getpagesize())
                                           : 0;
}

} // namespace strideview
