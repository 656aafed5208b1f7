#pragma once

#include "core/program/descriptor.h"

#include <QProcess>

namespace strideview {

/// A process that runs under the watchdog. Every process that it starts ends when it does, and it
/// ends when this object, this thread or Strideview does. It runs only while poll() is being
/// called: without that it is paused after a moment.
class ChildProcess : private QProcess {
public:
    /// `prepare` runs in the new process, before its program is executed.
    explicit ChildProcess(std::function<void()> prepare = {});
    ~ChildProcess() override;

    using QProcess::readAll;
    using QProcess::setEnvironment;
    using QProcess::setInputChannelMode;
    using QProcess::setProcessChannelMode;
    using QProcess::setStandardInputFile;
    using QProcess::setWorkingDirectory;

    /// `program` is a path. Throws an Error if it cannot be started.
    void begin(const QString& program, const QStringList& arguments);
    /// Lets the process run on, waits a few milliseconds at most, and says whether it has ended.
    bool poll();
    void signal(int number) const;

    [[nodiscard]] pid_t id() const { return m_id; }
    /// Of the process itself, without its children.
    [[nodiscard]] std::size_t residentBytes() const;
    /// The signal that ended the process, or 0 if it exited.
    [[nodiscard]] int fatalSignal() const;
    /// What the process passed to exit(), if no signal ended it.
    [[nodiscard]] int exitValue() const;

private:
    [[nodiscard]] std::optional<int> receive() const;

    Descriptor m_socket;
    Descriptor m_watchdogSocket;
    pid_t m_id = 0;
    std::optional<int> m_waitStatus;
};

/// Measures how long a ChildProcess has been allowed to run. It leaves out the time for which the
/// process was paused, as it is while Strideview is suspended.
class RunClock {
public:
    /// Call it after each poll. It returns the seconds of running time since the last call.
    double tick();

private:
    std::chrono::steady_clock::time_point m_last = std::chrono::steady_clock::now();
};

} // namespace strideview
