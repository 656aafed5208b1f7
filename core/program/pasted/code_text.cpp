#include "core/program/pasted/code_text.h"

namespace strideview::pasted {
namespace {

constexpr QStringView doubleQuotes = u"\"“”„″";
constexpr QStringView singleQuotes = u"'‘’′";

/// The position of the line break that ends a line, passing over those after a backslash.
qsizetype endOfLogicalLine(QStringView text, qsizetype at) {
    for (; at < text.size() && text[at] != u'\n'; ++at) {
        if (text[at] == u'\\') {
            at += text.sliced(at + 1).startsWith(u"\r\n") ? 2 : 1;
        }
    }
    return std::min(at, text.size());
}

/// The position of the quote that closes the one at `opening`, or -1. A straight quote is closed by
/// a curly one only if there is no other, so curly quotes inside a proper string are part of it.
qsizetype closingQuote(QStringView text, qsizetype opening, QStringView quotes) {
    // Without this bound, a long line of quotes that are never closed would take quadratic time.
    constexpr qsizetype longestLiteral = 65'536;
    const qsizetype end =
        std::min(text.size(), opening + (quotes == singleQuotes ? 12 : longestLiteral));
    qsizetype curly = -1;
    for (qsizetype at = opening + 1; at < end && text[at] != u'\n'; ++at) {
        if (text[at] == u'\\') {
            at += text.sliced(at + 1).startsWith(u"\r\n") ? 2 : 1;
        } else if (quotes.contains(text[at])) {
            if (text[at] == quotes[0] || text[opening] != quotes[0]) {
                return at;
            }
            curly = curly < 0 ? at : curly;
        }
    }
    return curly;
}

/// The position of the last quote of the raw string whose first is at `opening`, or -1.
qsizetype closingRawQuote(QStringView text, qsizetype opening) {
    constexpr qsizetype longestDelimiter = 16;
    const qsizetype length = text.mid(opening + 1, longestDelimiter + 1).indexOf(u'(');
    if (length < 0) {
        return -1;
    }
    const QString ending = u')' + text.sliced(opening + 1, length).toString() + u'"';
    const qsizetype found = text.indexOf(ending, opening);
    return found < 0 ? text.size() : found + ending.size() - 1;
}

/// The position of the quote that closes a literal which opens at `at`, or -1 if none opens there.
qsizetype endOfLiteral(QStringView text, qsizetype at) {
    const QChar before = at > 0 ? text[at - 1] : QChar(u' ');
    if (doubleQuotes.contains(text[at])) {
        return before == u'R' && text[at] == u'"' ? closingRawQuote(text, at)
                                                  : closingQuote(text, at, doubleQuotes);
    }
    // After a letter or a digit, this is an apostrophe, or it separates the digits of a number.
    const bool opens =
        singleQuotes.contains(text[at]) && (!before.isLetterOrNumber() || before == u'L');
    return opens ? closingQuote(text, at, singleQuotes) : -1;
}

} // namespace

QString codeOf(const QString& text) {
    QString code = text;
    const auto blank = [&code](qsizetype from, qsizetype to) {
        std::replace_if(
            code.begin() + from, code.begin() + to, [](QChar c) { return c != u'\n'; }, u' ');
        return to;
    };
    for (qsizetype at = 0; at < text.size();) {
        const QStringView rest = QStringView(text).sliced(at);
        if (rest.startsWith(u"//")) {
            at = blank(at, endOfLogicalLine(text, at));
        } else if (rest.startsWith(u"/*")) {
            const qsizetype end = text.indexOf(u"*/", at + 2);
            at = blank(at, end < 0 ? text.size() : end + 2);
        } else if (const qsizetype end = endOfLiteral(text, at); end >= 0) {
            at = blank(at + 1, end) + 1;
        } else {
            ++at;
        }
    }
    return code;
}

qsizetype closingBracket(QStringView code, qsizetype opening) {
    const QChar opener = code[opening];
    const QChar closer = opener == u'(' ? u')' : (opener == u'[' ? u']' : u'}');
    qsizetype depth = 0;
    for (qsizetype at = opening; at < code.size(); ++at) {
        depth += code[at] == opener ? 1 : 0;
        if (code[at] == closer && --depth == 0) {
            return at;
        }
    }
    return code.size();
}

QStringList splitAtCommas(QStringView list) {
    QStringList parts;
    qsizetype start = 0;
    for (qsizetype at = 0; at < list.size(); ++at) {
        if (QStringView(u"([{").contains(list[at])) {
            at = closingBracket(list, at);
        } else if (list[at] == u',') {
            parts << list.sliced(start, at - start).toString().simplified();
            start = at + 1;
        }
    }
    if (!list.trimmed().isEmpty()) {
        parts << list.sliced(start).toString().simplified();
    }
    return parts;
}

QStringList namesIn(const QString& code) {
    static const QRegularExpression name(R"((?<![\w.])(?<!->)[A-Za-z_]\w*)");
    QStringList names;
    for (const QRegularExpressionMatch& match : name.globalMatch(code)) {
        names << match.captured();
    }
    return names;
}

QRegularExpressionMatch search(const QString& code, const QString& pattern) {
    return QRegularExpression(pattern, QRegularExpression::MultilineOption).match(code);
}

bool has(const QString& code, const QString& pattern) {
    return search(code, pattern).hasMatch();
}

} // namespace strideview::pasted
