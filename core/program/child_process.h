#pragma once

#include <QProcess>

namespace strideview {

/// A process that leads a group of its own. Whatever it starts ends with it, and it ends with this
/// object or this thread.
class ChildProcess : public QProcess {
public:
    /// `prepare` runs in the child, just before its program does.
    explicit ChildProcess(std::function<void()> prepare = {});
    ~ChildProcess() override;

    /// Throws an Error if it cannot be started.
    void begin(const QString& program, const QStringList& arguments);
    /// Waits a few milliseconds at most.
    bool ended();
    void signal(int number) const;
    [[nodiscard]] std::size_t residentBytes() const;

private:
    pid_t m_group = 0;
};

} // namespace strideview
