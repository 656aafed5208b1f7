#pragma once

#include "core/base/error.h"

#include <QTemporaryDir>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace strideview::test {

/// A file of tests/data.
inline std::string sampleFile(const std::string& name) {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path() / "test-data" / name;
}

inline std::string contentsOf(const std::string& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

/// A folder that is removed with all that is in it.
class Scratch {
public:
    [[nodiscard]] std::string path(const std::string& name) const {
        return m_folder.path().toStdString() + "/" + name;
    }

    std::string write(const std::string& name, const std::string& bytes) const {
        std::ofstream(path(name), std::ios::binary) << bytes;
        return path(name);
    }

    [[nodiscard]] std::ptrdiff_t fileCount() const {
        return std::distance(std::filesystem::directory_iterator(path("")), {});
    }

private:
    QTemporaryDir m_folder;
};

/// The message of the Error that `work` throws.
template <class Work>
std::string refusal(const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "(not refused)";
}

} // namespace strideview::test
