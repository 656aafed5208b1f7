#pragma once

#include "core/base/progress.h"

#include <QTextStream>
#include <string>

namespace strideview {

/// A line without its line break, or a part of one that is longer than `TextLines::wholeBytes`.
struct LinePart {
    std::string_view text;
    /// From 1.
    std::size_t line = 0;
    bool starts = false;
    bool ends = true;
    /// The file ends here, without a line break.
    bool unfinished = false;
};

/// Gives the lines of a text file in UTF-8, in constant memory however long they are.
class TextLines {
public:
    static constexpr std::size_t wholeBytes = std::size_t{1} << 16;

    /// Starts at the beginning of the file, and reports progress as it reads.
    TextLines(QIODevice& file, Progress progress);

    /// Null at the end of the file. What it points to lasts until the next call.
    const LinePart* next();

private:
    void refill();

    QTextStream m_stream;
    Progress m_progress;
    std::string m_buffer;
    std::size_t m_position = 0;
    bool m_atEnd = false;
    LinePart m_part;
};

/// The first characters of the file. Leaves its position alone.
QString peekText(QIODevice& file);

/// A user's text for a message: in quotes, on one line, and cut short if it is long.
std::string excerpt(std::string_view text);

} // namespace strideview
