#pragma once

#include "core/fix/edits.h"

namespace strideview {

/// Whole lines that take the place of others. Either list may be empty.
struct LineChange {
    /// The first of the old lines or, if there are none, the line before which the new ones go.
    std::uint32_t line = 0;
    std::vector<std::string> oldLines{};
    std::vector<std::string> newLines{};
};

/// A source that has been edited, and that knows where each of its lines comes from.
class EditedText {
public:
    explicit EditedText(const std::string& text);

    /// The edits count bytes of text(), and must not overlap. Returns what has changed, with the
    /// line numbers of the original.
    std::vector<LineChange> apply(const Edits& edits);

    [[nodiscard]] std::string text() const;
    /// The line of the original that a line of text() is, or that it has been made from.
    [[nodiscard]] std::uint32_t originOf(std::uint32_t line) const;
    [[nodiscard]] bool isChanged(std::uint32_t line) const;
    /// All changes in the unified format, which `patch` reads.
    [[nodiscard]] std::string diff(const std::string& oldName, const std::string& newName) const;

private:
    struct Line {
        /// It has its line end, unless it is the last.
        std::string text;
        std::uint32_t origin = 0;
        bool changed = false;
    };

    LineChange replaceLines(std::size_t first, std::size_t count, const std::string& text);

    std::vector<std::string> m_original;
    std::vector<Line> m_lines;
};

} // namespace strideview
