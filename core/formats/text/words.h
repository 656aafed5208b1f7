#pragma once

#include "core/formats/text/lines.h"

namespace strideview {

/// The words of a text file, for formats whose header tells how many values follow. In these a line
/// break is white space like any other.
class TextWords {
public:
    /// Starts at the beginning of that line, counted from 1.
    TextWords(QIODevice& file, Progress progress, std::size_t firstLine = 1);

    /// Empty at the end of the file. It lasts until the next call.
    std::string_view next();

    /// The number that `text` is, or NaN for a missing value. `text` is the latest word or a part
    /// of it. Throws an Error that names the line if it is neither.
    [[nodiscard]] double numberIn(std::string_view text) const;

    /// `line 3: "abc"`, for the latest word.
    [[nodiscard]] std::string quote() const;

private:
    TextLines m_lines;
    std::size_t m_firstLine;
    /// What is left of the line in hand, or of its part.
    LinePart m_rest;
    std::string m_word;
};

} // namespace strideview
