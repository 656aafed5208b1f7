#include "core/runtime/recorder/sources.h"

#include "core/runtime/channel.h"

#include <algorithm>

namespace strideview::runtime {

Sources::Sources(std::vector<SourceFile> files) : m_files(std::move(files)) {
    for (const SourceFile& file : m_files) {
        std::vector<std::string_view>& lines = m_lines[file.name.c_str()];
        for (std::size_t start = 0; lines.empty() || start != 0;
             start = file.text.find('\n', start) + 1) {
            lines.push_back(std::string_view(file.text).substr(start));
        }
    }
}

Place Sources::placeOf(const char* compiledName, std::uint32_t line) {
    if (compiledName == nullptr || line == 0) {
        return {};
    }
    const auto [entry, isNew] = m_names.try_emplace(compiledName);
    if (isNew) {
        std::string_view name = compiledName;
        for (const std::string& folder : m_buildFolders) {
            name.remove_prefix(name.starts_with(folder) ? folder.size() : 0);
        }
        const auto file = std::ranges::find(m_files, channel::sourceName(name), &SourceFile::name);
        entry->second = file != m_files.end() ? file->name.c_str() : nullptr;
    }
    return entry->second != nullptr ? Place{entry->second, line} : Place();
}

std::string_view Sources::statementAt(Place place) const {
    const auto lines = m_lines.find(place.file);
    if (lines == m_lines.end() || place.line > lines->second.size()) {
        return {};
    }
    const std::string_view rest = lines->second[place.line - 1];
    return rest.substr(0, rest.find(';'));
}

} // namespace strideview::runtime
