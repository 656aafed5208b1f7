#include "core/formats/text/ascii_grid.h"

#include "core/base/text.h"
#include "core/formats/text/text_cell.h"
#include "core/formats/text/words.h"

#include <QIODevice>
#include <QRegularExpression>
#include <cmath>
#include <fmt/core.h>

namespace strideview {
namespace {

struct GridHeader {
    std::size_t rows = 0;
    std::size_t columns = 0;
    /// As written. GRASS has an asterisk unless it names another.
    std::string noData = "*";
    std::size_t lines = 0;
};

/// Nothing unless the file starts with such a header.
std::optional<GridHeader> gridHeaderOf(QIODevice& file) {
    static const QRegularExpression field(
        R"(\G\s*(ncols|nrows|[xy]ll(?:corner|center)|cellsize|d[xy]|nodata(?:_value)?|)"
        R"((?:north|south|east|west|rows|cols|null|type):)(?:(?<=:)\h*|\h+)(\S+)\h*(?=[\r\n]|\z))",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression lineBreak("\r\n?|\n");
    const QString text = peekText(file).replace(lineBreak, "\n");
    GridHeader header;
    for (const QRegularExpressionMatch& match : field.globalMatch(text)) {
        const QString key = match.captured(1).toLower();
        if (key == "nrows" || key == "rows:") {
            header.rows = match.captured(2).toULongLong();
        } else if (key == "ncols" || key == "cols:") {
            header.columns = match.captured(2).toULongLong();
        } else if (key.startsWith("nodata") || key == "null:") {
            header.noData = match.captured(2).toStdString();
        }
        header.lines = static_cast<std::size_t>(text.first(match.capturedEnd()).count('\n')) + 1;
    }
    return header.rows > 0 && header.columns > 0 ? std::optional(header) : std::nullopt;
}

/// The lowest float is a common mark, and header and cells give it to different numbers of digits.
bool isNoData(double value, double mark) {
    return value == mark || (std::abs(mark) > 1e30 && std::abs(value / mark - 1) < 1e-5);
}

} // namespace

bool startsAsAsciiGrid(QIODevice& file) {
    return gridHeaderOf(file).has_value();
}

LoadedMatrix readAsciiGrid(QIODevice& file, const Progress& progress) {
    const GridHeader header = gridHeaderOf(file).value();
    const Shape shape = Shape::matrix(header.rows, header.columns);
    const std::string promise = fmt::format("its header promises {} cells", shape.text());
    if (shape.elements() > static_cast<std::size_t>(file.size()) / 2) {
        throw Error("the file is cut off: " + promise);
    }
    LoadedMatrix loaded{Matrix(shape, ElementType::Float64), {}};
    const TextCell mark = parseCell(header.noData);
    TextWords words(file, progress, header.lines + 1);
    std::size_t done = 0;
    std::size_t missing = 0;
    for (double& cell : loaded.matrix.elements<double>()) {
        const std::string_view word = words.next();
        if (word.empty()) {
            throw Error(
                fmt::format("the file is cut off: {}, and {} follow", promise, grouped(done)));
        }
        cell = word == header.noData ? NAN : words.numberIn(word);
        cell = mark.kind == CellKind::Real && isNoData(cell, mark.real) ? NAN : cell;
        missing += std::isnan(cell) ? 1 : 0;
        ++done;
    }
    if (!words.next().empty()) {
        throw Error(fmt::format("{} is one value too many: {}", words.quote(), promise));
    }
    if (missing > 0) {
        loaded.notes.push_back(
            fmt::format("read {} without data as NaN", counted(missing, "cell")));
    }
    return loaded;
}

} // namespace strideview
