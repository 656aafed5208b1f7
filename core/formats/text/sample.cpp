#include "core/formats/text/sample.h"

#include "core/base/error.h"
#include "core/base/sizes.h"
#include "core/formats/text/text_rows.h"

#include <QIODevice>
#include <algorithm>
#include <cctype>
#include <fmt/core.h>

namespace strideview {
namespace {

constexpr std::size_t enoughRows = 200;
constexpr std::size_t enoughCells = 30'000;

void addCells(const TextRow& part, SampleRow& row) {
    for (const std::string_view text : part.cells) {
        ++row.length;
        row.width = text.empty() ? row.width : row.length;
        if (row.cells.size() < enoughCells) {
            row.cells.push_back({parseCell(text), std::string(text.substr(0, 64))});
            row.numbers += row.cells.back().meansNumber() ? 1 : 0;
        }
    }
}

/// Adds rows until there are enough, or `byteLimit` is passed, which may be within a row.
void readRows(TextRows rows, std::size_t byteLimit, std::vector<SampleRow>& sample) {
    std::size_t withNumbers = 0;
    std::size_t cells = 0;
    for (TextRow part; rows.bytes() < byteLimit && rows.next(part);) {
        if (part.blank) {
            continue;
        }
        if (part.starts) {
            sample.push_back({part.line, part.quotedName, part.indented});
        }
        addCells(part, sample.back());
        if (!part.ends) {
            continue;
        }
        withNumbers += sample.back().numbers > 0 ? 1 : 0;
        cells += sample.back().cells.size();
        if (withNumbers == enoughRows || (withNumbers >= 4 && cells > enoughCells) ||
            sample.size() == 50 * enoughRows || cells > 10 * enoughCells) {
            return;
        }
    }
}

/// The thousands separator of a cell that is no number as it stands, or 0.
char thousandsOf(const SampleCell& cell, char separator) {
    // Spaces group digits where the comma marks decimals; elsewhere they separate cells.
    const bool spaces =
        separator == ';' || (separator == '\t' && cell.text.find(',') != std::string::npos);
    for (const char mark : std::string_view(spaces ? ",.' " : ",.'")) {
        if (cell.formatted && ungrouped(cell.text, mark)) {
            return mark;
        }
    }
    return 0;
}

/// Several numbers that another separator would have cut apart.
bool isUncut(const SampleCell& cell, char separator) {
    return cell.kind == CellKind::Text &&
           cell.text.find_first_not_of("0123456789.+-eE\",;|\t ") == std::string::npos &&
           cell.text.find_first_of(",;|\t ") != std::string::npos &&
           thousandsOf(cell, separator) == 0;
}

/// How well a separator fits the start of the file.
struct Trial {
    char separator = ',';
    std::vector<SampleRow> rows{};
    std::size_t numbers = 0;

    /// The rows up to that line which it cuts into numbers, less those where it leaves some uncut.
    [[nodiscard]] std::ptrdiff_t merit(std::size_t lastLine) const {
        std::ptrdiff_t cut = 0;
        std::ptrdiff_t uncut = 0;
        std::ptrdiff_t lone = 0;
        for (const SampleRow& row : rows) {
            if (row.line > lastLine) {
                break;
            }
            if (std::ranges::any_of(row.cells, [this](const SampleCell& cell) {
                    return isUncut(cell, separator);
                })) {
                ++uncut;
            } else if (row.numbers > 0) {
                ++(row.length > 1 ? cut : lone);
            }
        }
        // A single column counts as separated by commas.
        const bool loneCount = uncut == 0 && separator != ' ' && (cut > 0 || separator == ',');
        return cut - uncut + (loneCount ? lone : 0);
    }
};

Trial tryOut(QIODevice& file, char separator, std::size_t byteLimit, const Progress& progress) {
    Trial trial{separator};
    try {
        readRows(TextRows(file, separator, progress), byteLimit, trial.rows);
    } catch (const Error&) { // NOLINT(bugprone-empty-catch)
        // With the right separator, reading meets the error again.
    }
    for (const SampleRow& row : trial.rows) {
        for (const SampleCell& cell : row.cells) {
            trial.numbers += cell.meansNumber() && !isUncut(cell, separator) ? 1 : 0;
        }
    }
    return trial;
}

/// An earlier trial wins unless a later one is far better: "a;1,5" also splits at its comma, and
/// "Fiat 128,5" or a title such as "Run 7" at its space.
char bestOf(const std::vector<Trial>& trials) {
    // Trials stop at different lines, so only those that all of them saw are compared.
    std::size_t lastLine = tooLarge;
    for (const Trial& trial : trials) {
        lastLine = std::min(lastLine, trial.rows.back().line);
    }
    char best = std::ranges::max_element(trials, {}, &Trial::numbers)->separator;
    std::ptrdiff_t bestMerit = 0;
    for (const Trial& trial : trials) {
        if (const std::ptrdiff_t merit = trial.merit(lastLine); merit > 2 * bestMerit) {
            best = trial.separator;
            bestMerit = merit;
        }
    }
    return best;
}

char findSeparator(QIODevice& file, const Progress& progress) {
    const QString start = peekText(file);
    if (start.startsWith("sep=") && QString(",;|\t").contains(start.mid(4, 1)) &&
        start.size() > 4) {
        return start[4].toLatin1(); // Excel's hint
    }
    std::vector<Trial> trials;
    // The second round is for numbers below a very long header.
    for (const std::size_t byteLimit : {TextLines::wholeBytes, std::size_t{8} << 20}) {
        trials.clear();
        for (const char separator : {'\t', ';', '|', ',', ' '}) {
            trials.push_back(tryOut(file, separator, byteLimit, progress));
        }
        std::erase_if(trials, [](const Trial& trial) { return trial.numbers == 0; });
        if (std::ranges::any_of(trials, [](const Trial& t) { return t.numbers >= enoughRows; }) ||
            file.size() <= static_cast<qint64>(byteLimit)) {
            break;
        }
    }
    return trials.empty() ? ',' : bestOf(trials);
}

} // namespace

bool SampleCell::isWord() const {
    return kind == CellKind::Text && !formatted && std::ranges::any_of(text, [](unsigned char c) {
               return c >= 0x80 || std::isalnum(c) != 0;
           });
}

const SampleCell& SampleRow::at(std::size_t column) const {
    static const SampleCell empty{parseCell("")};
    return column < cells.size() ? cells[column] : empty;
}

std::size_t SampleRow::indent() const {
    const auto used = [](const SampleCell& cell) { return cell.kind != CellKind::Empty; };
    return static_cast<std::size_t>(std::ranges::find_if(cells, used) - cells.begin());
}

TextSample takeSample(QIODevice& file, const Progress& progress) {
    TextSample sample{findSeparator(file, progress)};
    readRows(TextRows(file, sample.separator, progress), tooLarge, sample.rows);
    if (sample.rows.empty()) {
        throw Error("the file is empty, but for comments and blank lines");
    }
    if (std::ranges::all_of(sample.rows, [](const SampleRow& row) { return row.numbers == 0; })) {
        throw Error(fmt::format("no numbers were found: from line {} on, the text is not numeric",
                                sample.rows.front().line));
    }
    for (const SampleRow& row : sample.rows) {
        for (const SampleCell& cell : row.cells) {
            if (sample.thousands == 0) {
                sample.thousands = thousandsOf(cell, sample.separator);
            }
        }
    }
    return sample;
}

} // namespace strideview
