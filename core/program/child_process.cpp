#include "core/program/child_process.h"

#include "core/base/error.h"
#include "core/program/installation.h"
#include "core/program/watchdog/protocol.h"

#include <QFile>
#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

namespace strideview {

ChildProcess::ChildProcess(std::function<void()> prepare) {
    setChildProcessModifier([this, prepare = std::move(prepare)] {
        // In a session of its own, the watchdog gets neither Ctrl+C nor Ctrl+Z from the terminal.
        setsid();
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        fcntl(m_watchdogSocket.number(), F_SETFD, 0);
        const rlimit noCoreDumps{0, 0};
        setrlimit(RLIMIT_CORE, &noCoreDumps);
        if (prepare) {
            prepare();
        }
    });
}

ChildProcess::~ChildProcess() {
    if (state() != NotRunning) {
        shutdown(m_socket.number(), SHUT_RDWR);
        waitForFinished();
    }
}

void ChildProcess::begin(const QString& program, const QStringList& arguments) {
    const auto failure = [](const QString& what, const QString& cause) {
        return Error((what + " cannot be started: " + cause).toStdString());
    };
    const QString watchdog = supportFile("watchdog");
    std::array<int, 2> sockets{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0) {
        throw failure(program, qt_error_string(errno));
    }
    m_socket = Descriptor(sockets[0]);
    m_watchdogSocket = Descriptor(sockets[1]);
    start(watchdog, QStringList{QString::number(sockets[1]), program} + arguments);
    if (!waitForStarted(-1)) {
        throw failure(program, errorString());
    }
    m_watchdogSocket = Descriptor();
    const std::optional<int> id = receive();
    if (!id) {
        throw failure(program, watchdog + " has ended without an answer");
    }
    if (*id < 0) {
        throw failure(program, qt_error_string(-*id));
    }
    m_id = *id;
}

bool ChildProcess::poll() {
    if (m_waitStatus) {
        return true;
    }
    signal(watchdog::heartbeat);
    if (state() == NotRunning || waitForFinished(5)) {
        // Another thread's fork may hold the watchdog's end open, which must not block the read.
        shutdown(m_socket.number(), SHUT_RD);
        m_waitStatus = receive();
        if (!m_waitStatus) {
            // The watchdog was killed, and has taken only the process itself with it.
            ::kill(-m_id, SIGKILL);
            m_waitStatus = W_EXITCODE(0, SIGKILL);
        }
    }
    return m_waitStatus.has_value();
}

void ChildProcess::signal(int number) const {
    const auto command = static_cast<std::uint8_t>(number);
    send(m_socket.number(), &command, 1, MSG_NOSIGNAL | MSG_DONTWAIT);
}

std::size_t ChildProcess::residentBytes() const {
    QFile sizes(QString("/proc/%1/statm").arg(m_id));
    return sizes.open(QIODevice::ReadOnly) ? sizes.readLine().split(' ').value(1).toULongLong() *
                                                 static_cast<std::size_t>(getpagesize())
                                           : 0;
}

int ChildProcess::fatalSignal() const {
    return WIFSIGNALED(m_waitStatus.value()) ? WTERMSIG(m_waitStatus.value()) : 0;
}

int ChildProcess::exitValue() const {
    return WEXITSTATUS(m_waitStatus.value());
}

std::optional<int> ChildProcess::receive() const {
    int value = 0;
    ssize_t count = 0;
    do {
        count = recv(m_socket.number(), &value, sizeof value, MSG_WAITALL);
    } while (count < 0 && errno == EINTR);
    return count == sizeof value ? std::optional(value) : std::nullopt;
}

double RunClock::tick() {
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<double> gap = now - std::exchange(m_last, now);
    return std::min<std::chrono::duration<double>>(gap, watchdog::heartbeatTimeout).count();
}

} // namespace strideview
