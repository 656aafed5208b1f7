#pragma once

#include "core/program/descriptor.h"

#include <filesystem>

namespace strideview {

/// The folder for temporary files: $TMPDIR if that exists, and otherwise /tmp.
std::filesystem::path temporaryRoot();

/// A new folder in temporaryRoot(), which is removed with this object. If the process is
/// killed first, the next one that makes such a folder removes it. A lock on the folder, which the
/// system releases however its owner ends, tells the two cases apart.
class TemporaryFolder {
public:
    /// Throws a std::system_error if the folder cannot be made.
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    /// The path is absolute.
    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }

private:
    std::filesystem::path m_path;
    Descriptor m_lock;
};

} // namespace strideview
