#include "core/runtime/recorder/sources.h"

#include "core/runtime/channel.h"
#include "core/runtime/source_names.h"

#include <algorithm>
#include <charconv>
#include <ranges>

namespace strideview::runtime {
namespace {

std::string_view withoutIndent(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

/// Turns "line 12" into "line 12 of kernels.cu".
void nameFileOfLine(const SourcePlace& place, std::string& text) {
    const std::string words = "line " + std::to_string(place.line);
    for (std::size_t at = text.find(words); at != std::string::npos; at = text.find(words, at)) {
        at += words.size();
        if (std::isdigit(static_cast<unsigned char>(text[at])) == 0) {
            text.insert(at, " of " + place.file);
        }
    }
}

} // namespace

void relateOtherFiles(const std::vector<Place>& related, Finding& finding) {
    std::vector<SourcePlace>& elsewhere = finding.relatedElsewhere;
    for (const Place& place : related) {
        if (place.file != nullptr && place.file != finding.place.file &&
            std::ranges::count(elsewhere, SourcePlace{place.file, place.line}) == 0) {
            elsewhere.push_back({place.file, place.line});
        }
    }
    for (const SourcePlace& place : elsewhere) {
        // A number that stands for lines of two files is left as it is.
        if (std::ranges::count(elsewhere, place.line, &SourcePlace::line) == 1 &&
            std::ranges::count(finding.relatedLines, place.line) == 0) {
            for (std::string* text : {&finding.message, &finding.why, &finding.fix}) {
                nameFileOfLine(place, *text);
            }
        }
    }
}

Sources::Sources(std::vector<SourceFile> files) : m_files(std::move(files)) {
    for (const SourceFile& file : m_files) {
        std::vector<std::string_view>& lines = m_lines[file.name.c_str()];
        for (std::size_t start = 0; lines.empty() || start != 0;
             start = file.text.find('\n', start) + 1) {
            lines.push_back(std::string_view(file.text).substr(start));
        }
        findLineDirectives(file);
    }
}

void Sources::findLineDirectives(const SourceFile& file) {
    const std::vector<std::string_view>& lines = m_lines.at(file.name.c_str());
    const std::size_t ofOtherFiles = m_renumbered.size();
    std::string name = file.name;
    for (std::uint32_t index = 0; index < lines.size(); ++index) {
        std::string_view text = withoutIndent(lines[index].substr(0, lines[index].find('\n')));
        if (!text.starts_with('#')) {
            continue;
        }
        text = withoutIndent(text.substr(1));
        const bool spelledOut = text.starts_with("line");
        text = withoutIndent(text.substr(spelledOut ? std::string_view("line").size() : 0));
        std::uint32_t number = 0;
        const auto [end, error] =
            std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), number);
        // Without the word, only a file's name tells a directive from a line such as "#1" in a
        // comment.
        if (error != std::errc() ||
            !(spelledOut ||
              std::string_view(end, std::to_address(text.end())).starts_with(" \""))) {
            continue;
        }
        if (const std::size_t quote = text.find('"'); quote != std::string_view::npos) {
            name = nameOf(text.substr(quote + 1, text.find('"', quote + 1) - quote - 1));
        }
        if (m_renumbered.size() > ofOtherFiles) {
            m_renumbered.back().count = index + 1 - m_renumbered.back().start.line;
        }
        m_renumbered.push_back({name,
                                number,
                                {file.name.c_str(), index + 2},
                                static_cast<std::uint32_t>(lines.size()) - index - 1});
    }
}

std::string Sources::nameOf(std::string_view compiledName) const {
    for (const std::string& folder : m_buildFolders) {
        compiledName.remove_prefix(compiledName.starts_with(folder) ? folder.size() : 0);
    }
    return channel::sourceName(compiledName);
}

Place Sources::placeOf(const char* compiledName, std::uint32_t line) {
    if (compiledName == nullptr || line == 0) {
        return {};
    }
    // Where two lines have one number, the later is taken, since code follows the directives.
    const std::string name = m_renumbered.empty() ? "" : nameOf(compiledName);
    for (const Renumbered& lines : m_renumbered | std::views::reverse) {
        if (line - lines.firstNumber < lines.count && lines.name == name) {
            return {lines.start.file, lines.start.line + line - lines.firstNumber};
        }
    }
    const auto [entry, isNew] = m_names.try_emplace(compiledName);
    if (isNew) {
        const SourceFile* file = sourceNamed(m_files, nameOf(compiledName));
        entry->second = file != nullptr ? file->name.c_str() : nullptr;
    }
    return entry->second != nullptr ? Place{entry->second, line} : Place();
}

std::string_view Sources::textFrom(Place place) const {
    const auto lines = m_lines.find(place.file);
    if (lines == m_lines.end() || place.line == 0 || place.line > lines->second.size()) {
        return {};
    }
    return lines->second[place.line - 1];
}

std::string_view Sources::lineAt(Place place) const {
    const std::string_view rest = textFrom(place);
    return rest.substr(0, rest.find('\n'));
}

std::string_view Sources::statementAt(Place place) const {
    const std::string_view rest = textFrom(place);
    return rest.substr(0, rest.find(';'));
}

} // namespace strideview::runtime
