// The numbers of a listing, which were copied with it: before each line, on lines of their own
// between the lines, or all together above them.

#include "core/program/pasted/code_text.h"
#include "core/program/pasted/listing.h"

#include <algorithm>

namespace strideview::pasted {
namespace {

constexpr Leftover lineNumbers{"line-numbers",
                               "the listing's line numbers were copied with the code"};

struct NumberedLine {
    qsizetype index;
    int number;
    QString rest;
};

std::vector<NumberedLine> numberedLinesOf(const QStringList& lines) {
    // A number that goes on as a fraction, or has a comma after it, is a value in a table.
    static const QRegularExpression numbered(
        R"(^\h*(\d{1,5}+)(?!\.\d|\h*,)(?:[.:)]|\h*[|│])?(.*)$)");
    std::vector<NumberedLine> found;
    for (qsizetype index = 0; index < lines.size(); ++index) {
        if (const QRegularExpressionMatch match = numbered.match(lines[index]); match.hasMatch()) {
            found.push_back({index, match.captured(1).toInt(), match.captured(2)});
        }
    }
    return found;
}

/// A listing may skip a few numbers, where lines were left out.
bool countUp(const std::vector<NumberedLine>& numbered) {
    std::size_t steps = 0;
    for (std::size_t at = 1; at < numbered.size(); ++at) {
        const int rise = numbered[at].number - numbered[at - 1].number;
        steps += rise == 1 || rise == numbered[at].index - numbered[at - 1].index ? 1 : 0;
    }
    return steps > 0 && 4 * steps >= 3 * (numbered.size() - 1);
}

qsizetype indentOf(const QString& line) {
    return std::ranges::find_if_not(line, [](QChar c) { return c.isSpace(); }) - line.begin();
}

} // namespace

void removeLineNumbers(Listing& listing) {
    const QStringList code = listing.codeLines();
    std::vector<NumberedLine> numbered = numberedLinesOf(listing.lines);
    const auto isBlank = [](const QString& line) { return line.trimmed().isEmpty(); };
    // Numbers in a comment or a raw string count only inside a listing that has begun before it.
    numbered.erase(numbered.begin(), std::ranges::find_if(numbered, [&](const NumberedLine& line) {
                       return code[line.index].trimmed().left(1) ==
                              listing.lines[line.index].trimmed().left(1);
                   }));
    if (!countUp(numbered)) {
        return;
    }
    if (std::ranges::all_of(numbered, isBlank, &NumberedLine::rest)) {
        for (const NumberedLine& line : numbered) {
            listing.drop(line.index, lineNumbers);
        }
        return;
    }
    // Some lines may lack a number because they were wrapped, but each numbered statement or
    // directive shows that these are not the terms of a long expression.
    static const QRegularExpression statement(R"(^\h*(#|[A-Za-z_].*[;{]))");
    const auto statements = std::ranges::count_if(
        numbered, [](const NumberedLine& line) { return line.rest.contains(statement); });
    if (statements < 2) {
        return;
    }
    qsizetype gap = std::numeric_limits<qsizetype>::max();
    for (const NumberedLine& line : numbered) {
        gap = isBlank(line.rest) ? gap : std::min(gap, indentOf(line.rest));
    }
    for (const NumberedLine& line : numbered) {
        listing.replace(line.index, line.rest.mid(gap), lineNumbers);
    }
}

} // namespace strideview::pasted
