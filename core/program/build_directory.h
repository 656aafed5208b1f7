#pragma once

#include "core/program/temporary_folder.h"
#include "core/trace/step.h"

#include <QString>

namespace strideview {

/// The temporary folder in which a program is built. The source is there under a fixed name, and
/// its headers are behind a link, so that none of the user's file names reaches a tool's command
/// line. wrapped.txt has the linker options that send the program's calls to the recorder.
class BuildDirectory {
public:
    static constexpr const char* sourceName = "strideview-source.cu";
    static constexpr const char* executableName = "program";

    /// `headerFolder` holds the program's own headers. Throws an Error if the folder cannot be
    /// made.
    explicit BuildDirectory(const QString& headerFolder);

    void write(const QString& name, const QByteArray& bytes) const;
    /// Writes the source, and any code that is appended to it, each after a #line directive, so
    /// that messages use their own names.
    void writeSource(const std::string& ownName, const QString& text,
                     const std::optional<SourceFile>& appended,
                     const QString& file = sourceName) const;
    [[nodiscard]] QString path() const;
    [[nodiscard]] QString path(const QString& name) const { return path() + '/' + name; }

private:
    TemporaryFolder m_folder;
};

} // namespace strideview
