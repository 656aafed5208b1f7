#pragma once

#include <QTextStream>
#include <csv.h>
#include <string>
#include <vector>

namespace strideview {

struct TextRow {
    /// From 1.
    std::size_t line = 0;
    std::vector<std::string> cells;
    /// The file ends in this row, without a line break.
    bool unfinished = false;
};

/// Cuts a text file into rows of cells, leaving out comments and rows without any text.
class TextRows {
public:
    /// Starts at the beginning of the file. A space as `separator` means any run of white space.
    TextRows(QIODevice& file, char separator);
    TextRows(const TextRows&) = delete;
    TextRows& operator=(const TextRows&) = delete;
    ~TextRows();

    /// False at the end of the file.
    bool next(TextRow& row);

private:
    bool nextLine(std::string& line);
    /// False if the line ends within quotes, so that the row goes on.
    bool split(std::string& line, TextRow& row);

    QTextStream m_stream;
    char m_separator;
    csv_parser m_parser{};
    std::string m_buffer;
    std::size_t m_position = 0;
    std::size_t m_line = 0;
    bool m_afterCarriageReturn = false;
};

} // namespace strideview
