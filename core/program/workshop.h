#pragma once

#include "core/program/program.h"

#include <QDeadlineTimer>
#include <QTemporaryDir>

namespace strideview {

/// A compiler or a linker with its arguments. No shell sees them.
struct Tool {
    QString program;
    QStringList arguments;
    /// NAME=VALUE, or empty.
    QString variable{};
};

/// The build was ended by a limit or by the user.
struct BuildStopped {
    std::string cause;
};

/// The temporary folder that a program is built in. The source is there under a fixed name, and its
/// headers behind a link, so that no name of the user's reaches a tool's command line. wrapped.txt
/// has the linker's options that send the program's calls to the recorder.
class Workshop {
public:
    static constexpr const char* sourceName = "strideview-source.cu";
    static constexpr const char* executableName = "program";

    Workshop(const ProgramRequest& given, const std::vector<SourceFile>& files, Progress progress);

    void write(const QString& name, const QByteArray& bytes) const;
    /// With a first line that gives it back its own name.
    void writeSource(const QString& text) const;
    /// Runs the tools side by side. On failure, returns what those that failed have printed.
    [[nodiscard]] std::optional<QString> run(const std::vector<Tool>& tools) const;
    [[nodiscard]] QString path(const QString& name) const { return m_folder.filePath(name); }

    const ProgramRequest& request;
    const std::vector<SourceFile>& sources;

private:
    QTemporaryDir m_folder;
    Progress m_progress;
    QDeadlineTimer m_deadline;
};

/// A file that is installed with Strideview to go into programs. Throws an Error if it is missing.
QString supportFile(const QString& name);

// Each leaves the executable in the workshop, or returns the log of the step that failed.
std::optional<QString> buildForSimulator(const Workshop& workshop);
std::optional<QString> buildForGpu(const Workshop& workshop);

} // namespace strideview
