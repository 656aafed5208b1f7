#pragma once

#include "core/runtime/check/tracked_allocation.h"

#include <map>

namespace strideview::runtime {

/// The source files of the user's program. Code in any other file is taken to be a library's.
class Sources {
public:
    explicit Sources(std::vector<SourceFile> files);

    [[nodiscard]] const std::vector<SourceFile>& files() const { return m_files; }
    /// Adds a folder to strip from file names. GCC puts the folder that it ran in before each name
    /// in the debugging information.
    void addBuildFolder(std::string_view folder) {
        m_buildFolders.push_back(std::string(folder) + "/");
    }
    /// Converts a file name and a line from the compiler to a Place, which is empty unless the file
    /// is one of the user's. The answer is cached by the pointer `compiledName`, which must stay
    /// valid.
    Place placeOf(const char* compiledName, std::uint32_t line);
    [[nodiscard]] std::string_view lineAt(Place place) const;
    /// Returns the source text from the start of this line to the next semicolon.
    [[nodiscard]] std::string_view statementAt(Place place) const;

private:
    /// The text from the start of this line to the end of the file.
    [[nodiscard]] std::string_view textFrom(Place place) const;

    /// The lines after a #line directive, up to the next one. The compiler gives them other
    /// numbers, and perhaps another file name.
    struct Renumbered {
        std::string name;
        std::uint32_t firstNumber;
        /// Where they really start, and how many they are.
        Place start;
        std::uint32_t count;
    };

    void findLineDirectives(const SourceFile& file);
    [[nodiscard]] std::string nameOf(std::string_view compiledName) const;

    std::vector<SourceFile> m_files;
    std::vector<std::string> m_buildFolders;
    /// For each name from the compiler, the name of the user's file, or null for a library's.
    std::map<const char*, const char*> m_names;
    /// For each file, the text from the start of each line to the end of the file.
    std::map<const char*, std::vector<std::string_view>> m_lines;
    std::vector<Renumbered> m_renumbered;
};

/// Lists the related places that lie in other files than the finding, and names their files where
/// its texts speak of their lines.
void relateOtherFiles(const std::vector<Place>& related, Finding& finding);

} // namespace strideview::runtime
