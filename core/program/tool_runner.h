#pragma once

#include "core/program/program.h"

#include <QDeadlineTimer>

namespace strideview {

/// A compiler or a linker with its arguments. No shell sees them.
struct Tool {
    QString program;
    QStringList arguments;
    /// One more environment variable as NAME=VALUE, or empty.
    QString variable{};
};

/// Thrown when a limit or the user ends the build.
struct BuildStopped {
    std::string cause;
};

/// Runs the tools of one build, within the build's limits of time and memory.
class ToolRunner {
public:
    /// The tools work in `folder`, and keep their own temporary files there.
    ToolRunner(const ProgramRequest& request, QString folder, Progress progress);

    /// Runs the tools side by side. If any of them fail, returns what those have printed.
    [[nodiscard]] std::optional<QString> run(const std::vector<Tool>& tools) const;

private:
    const ProgramRequest& m_request;
    QString m_folder;
    Progress m_progress;
    QDeadlineTimer m_deadline;
};

} // namespace strideview
