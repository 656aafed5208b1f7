#include "app/program/editor/text_search.h"

#include <QStringMatcher>

namespace strideview {
namespace {

/// Whether a name or a number runs on across the gap in front of `offset`.
bool splitsWord(const QString& text, qsizetype offset) {
    const auto inWord = [](QChar c) { return c.isLetterOrNumber() || c == u'_'; };
    return offset > 0 && offset < text.size() && inWord(text[offset - 1]) && inWord(text[offset]);
}

} // namespace

std::vector<int> matchesIn(const QString& text, const TextSearch& search) {
    std::vector<int> starts;
    const qsizetype length = search.wanted.size();
    if (length == 0) {
        return starts;
    }
    const QStringMatcher matcher(search.wanted,
                                 search.matchCase ? Qt::CaseSensitive : Qt::CaseInsensitive);
    for (qsizetype at = matcher.indexIn(text); at >= 0;) {
        const bool counts =
            !search.wholeWord || (!splitsWord(text, at) && !splitsWord(text, at + length));
        if (counts) {
            starts.push_back(static_cast<int>(at));
        }
        at = matcher.indexIn(text, at + (counts ? length : 1));
    }
    return starts;
}

} // namespace strideview
