#pragma once

#include <QRegularExpression>
#include <QStringList>

// Small means of reading C++ that may not compile.

namespace strideview::pasted {

/// Returns the text with spaces in place of its comments and of what stands between quotes. Every
/// other character keeps its position. Curly quotes count as quotes.
QString codeOf(const QString& text);

/// The position of the bracket that closes the one at `opening`, or the length of the code.
qsizetype closingBracket(QStringView code, qsizetype opening);

/// Cuts a list at the commas that are in no brackets, and tidies the white space of each part.
QStringList splitAtCommas(QStringView list);

/// The identifiers and keywords, in order, without those that follow `.` or `->`.
QStringList namesIn(const QString& code);

/// The first match of a regular expression, in which `^` and `$` match at each line.
QRegularExpressionMatch search(const QString& code, const QString& pattern);
bool has(const QString& code, const QString& pattern);

} // namespace strideview::pasted
