#pragma once

#include "core/program/descriptor.h"
#include "tests/support/environment.h"
#include "tests/support/files.h"

#include <QCoreApplication>
#include <QProcess>
#include <fcntl.h>
#include <sys/ioctl.h>

namespace strideview::test {

/// A shell command on a pseudo-terminal of its own. In the command, "$0" is the real program.
class TerminalRun {
public:
    TerminalRun(const Scratch& folder, const QString& command) {
        std::array<char, 64> name{};
        if (unlockpt(m_terminal.number()) != 0 ||
            ptsname_r(m_terminal.number(), name.data(), name.size()) != 0) {
            throw Error("there is no pseudo-terminal");
        }
        m_device = Descriptor(open(name.data(), O_RDWR | O_NOCTTY | O_CLOEXEC));
        m_shell.setChildProcessModifier([device = m_device.number()] {
            setsid();
            ioctl(device, TIOCSCTTY, 0);
            for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
                dup2(device, stream);
            }
        });
        m_shell.setWorkingDirectory(folder.path("").c_str());
        m_shell.start("bash",
                      {"-c", command, QCoreApplication::applicationDirPath() + "/strideview"});
    }

    void type(const QByteArray& keys) const {
        if (write(m_terminal.number(), keys.constData(), static_cast<std::size_t>(keys.size())) <
            0) {
            throw Error("the pseudo-terminal takes no keys");
        }
    }

    /// All that the terminal has shown so far, with the echo of what was typed.
    QByteArray screen() {
        std::array<char, 4096> bytes{};
        for (ssize_t count = 0;
             (count = read(m_terminal.number(), bytes.data(), bytes.size())) > 0;) {
            m_screen.append(bytes.data(), count);
        }
        return m_screen.replace("\r\n", "\n");
    }

    bool shows(const QByteArray& text) {
        return eventually([&] { return screen().contains(text); });
    }

    /// Waits for the command to end, and returns its exit status, or -1 if it does not exit.
    int finish() {
        const bool ended = eventually([&] {
            screen();
            return m_shell.state() == QProcess::NotRunning || m_shell.waitForFinished(5);
        });
        return ended && m_shell.exitStatus() == QProcess::NormalExit ? m_shell.exitCode() : -1;
    }

private:
    Descriptor m_terminal{posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)};
    Descriptor m_device;
    QProcess m_shell;
    QByteArray m_screen;
};

} // namespace strideview::test
