#pragma once

#include "core/runtime/check/tracked_allocation.h"

#include <map>

namespace strideview::runtime {

/// The user's files. Any other file is a library's.
class Sources {
public:
    explicit Sources(std::vector<SourceFile> files);

    /// GCC puts the folder that it ran in before every name.
    void addBuildFolder(std::string_view folder) {
        m_buildFolders.push_back(std::string(folder) + "/");
    }
    /// An empty place unless the compiler's name, which must stay valid, means one of them.
    Place placeOf(const char* compiledName, std::uint32_t line);
    /// From the start of the line to the next semicolon.
    [[nodiscard]] std::string_view statementAt(Place place) const;

private:
    std::vector<SourceFile> m_files;
    std::vector<std::string> m_buildFolders;
    std::map<const char*, const char*> m_names;
    /// For each file's name, its lines, each of which runs on to the end of the file.
    std::map<const char*, std::vector<std::string_view>> m_lines;
};

} // namespace strideview::runtime
