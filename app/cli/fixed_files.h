#pragma once

#include "core/fix/rounds.h"

namespace strideview {

/// Where `fix` writes its result: the first file under another name, or all of the program's files
/// in a folder, as they lie to each other.
class FixedFiles {
public:
    /// Throws an Error if --output names neither a source file nor a folder, or would replace an
    /// input.
    FixedFiles(const ProgramRequest& request, const std::string& output);

    [[nodiscard]] bool inFolder() const { return m_inFolder; }
    /// Keeps each file's encoding and line ends. Throws an Error, before it writes anything, if a
    /// file would replace one of the program's.
    void write(const FixedProgram& fixed);
    /// Where one of the sources has been written, starting as --output does. It is empty if it has
    /// not.
    [[nodiscard]] std::string pathOf(const std::string& name) const;

private:
    void requireNoInput(const QString& path, const QStringList& inputs) const;

    QString m_program;
    std::string m_output;
    bool m_inFolder;
    std::map<std::string, std::string> m_written;
};

} // namespace strideview
