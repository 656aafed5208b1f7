#include "core/fix/edited_text.h"

#include <algorithm>
#include <fmt/core.h>
#include <span>

namespace strideview {
namespace {

std::vector<std::string> linesWithEnds(const std::string& text) {
    std::vector<std::string> lines;
    for (std::size_t start = 0; start < text.size(); start += lines.back().size()) {
        lines.push_back(
            text.substr(start, std::min(text.find('\n', start), text.size()) - start + 1));
    }
    return lines;
}

std::string withoutEnd(const std::string& line) {
    return line.substr(0, line.find_last_not_of("\r\n") + 1);
}

struct DiffRow {
    /// It is ' ', '-' or '+'.
    char sign;
    std::string text;
};

std::string hunkText(std::span<const DiffRow> before, std::span<const DiffRow> rows) {
    const auto countWithout = [](std::span<const DiffRow> some, char sign) {
        return some.size() -
               static_cast<std::size_t>(std::ranges::count(some, sign, &DiffRow::sign));
    };
    std::string text =
        fmt::format("@@ -{},{} +{},{} @@\n", countWithout(before, '+') + 1, countWithout(rows, '+'),
                    countWithout(before, '-') + 1, countWithout(rows, '-'));
    for (const DiffRow& row : rows) {
        text += row.sign + row.text +
                (row.text.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
    }
    return text;
}

} // namespace

EditedText::EditedText(const std::string& text) : m_original(linesWithEnds(text)) {
    for (const std::string& line : m_original) {
        m_lines.push_back({line, static_cast<std::uint32_t>(m_lines.size() + 1)});
    }
}

std::string EditedText::text() const {
    std::string text;
    for (const Line& line : m_lines) {
        text += line.text;
    }
    return text;
}

std::uint32_t EditedText::originOf(std::uint32_t line) const {
    return line > 0 && line <= m_lines.size() ? m_lines[line - 1].origin : line;
}

bool EditedText::isChanged(std::uint32_t line) const {
    return line > 0 && line <= m_lines.size() && m_lines[line - 1].changed;
}

std::vector<LineChange> EditedText::apply(const Edits& edits) {
    const std::string before = text();
    std::vector<std::size_t> starts{0};
    for (const Line& line : m_lines) {
        starts.push_back(starts.back() + line.text.size());
    }
    const auto lineAt = [&](std::size_t offset) {
        const auto after = std::ranges::upper_bound(starts, offset) - starts.begin();
        return std::min(static_cast<std::size_t>(after), m_lines.size()) - 1;
    };
    const auto lastLineOf = [&](const TextEdit& edit) {
        const bool removesLines = edit.text.empty() && edit.end > edit.begin &&
                                  edit.begin == starts[lineAt(edit.begin)] &&
                                  before[edit.end - 1] == '\n';
        return lineAt(removesLines ? edit.end - 1 : edit.end);
    };
    // Edits that share a line are made together, from the end of the file to its start.
    Edits open = edits;
    std::ranges::stable_sort(open, {},
                             [](const TextEdit& edit) { return std::pair(edit.begin, edit.end); });
    std::vector<LineChange> changes;
    while (!open.empty()) {
        const std::size_t last = lastLineOf(open.back());
        std::size_t first = last;
        Edits group;
        for (; !open.empty() && lastLineOf(open.back()) >= first; open.pop_back()) {
            first = lineAt(open.back().begin);
            group.insert(group.begin(), open.back());
        }
        for (TextEdit& edit : group) {
            edit = {edit.begin - starts[first], edit.end - starts[first], edit.text};
        }
        const std::string part = before.substr(starts[first], starts[last + 1] - starts[first]);
        changes.insert(changes.begin(),
                       replaceLines(first, last + 1 - first, withEdits(part, group).value()));
    }
    return changes;
}

LineChange EditedText::replaceLines(std::size_t first, std::size_t count, const std::string& text) {
    std::vector<std::string> lines = linesWithEnds(text);
    const bool carriageReturns = m_lines[first].text.ends_with("\r\n");
    for (std::string& line : lines) {
        if (carriageReturns && line.ends_with('\n') && !line.ends_with("\r\n")) {
            line.insert(line.size() - 1, "\r");
        }
    }
    const std::uint32_t lastOrigin = m_lines[first + count - 1].origin;
    for (; count > 0 && !lines.empty() && lines.back() == m_lines[first + count - 1].text;
         --count) {
        lines.pop_back();
    }
    for (; count > 0 && !lines.empty() && lines.front() == m_lines[first].text; --count, ++first) {
        lines.erase(lines.begin());
    }
    LineChange change{first < m_lines.size() ? m_lines[first].origin : lastOrigin + 1};
    std::vector<Line> added;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        change.newLines.push_back(withoutEnd(lines[index]));
        added.push_back(
            {lines[index],
             count > 0 ? m_lines[first + std::min(index, count - 1)].origin : change.line, true});
    }
    for (const Line& line : std::span(m_lines).subspan(first, count)) {
        change.oldLines.push_back(withoutEnd(line.text));
    }
    const auto place = m_lines.begin() + static_cast<std::ptrdiff_t>(first);
    m_lines.insert(m_lines.erase(place, place + static_cast<std::ptrdiff_t>(count)), added.begin(),
                   added.end());
    return change;
}

std::string EditedText::diff(const std::string& oldName, const std::string& newName) const {
    constexpr std::size_t context = 3;
    std::vector<DiffRow> rows;
    std::vector<DiffRow> added;
    std::size_t done = 0;
    const auto catchUp = [&](std::size_t originals) {
        for (; done < originals; ++done) {
            rows.push_back({'-', m_original[done]});
        }
        rows.insert(rows.end(), added.begin(), added.end());
        added.clear();
    };
    for (const Line& line : m_lines) {
        if (line.changed) {
            added.push_back({'+', line.text});
        } else {
            catchUp(line.origin - 1);
            rows.push_back({' ', m_original[done++]});
        }
    }
    catchUp(m_original.size());

    std::string text;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        if (rows[index].sign == ' ') {
            continue;
        }
        const std::size_t first = index - std::min(index, context);
        for (std::size_t next = index; next < rows.size() && next <= index + 2 * context + 1;
             ++next) {
            index = rows[next].sign != ' ' ? next : index;
        }
        const std::size_t end = std::min(index + context + 1, rows.size());
        text += hunkText(std::span(rows).first(first), std::span(rows).subspan(first, end - first));
    }
    return text.empty() ? text : fmt::format("--- {}\n+++ {}\n{}", oldName, newName, text);
}

} // namespace strideview
