#include "app/style/cuda_lexer.h"

#include <QRegularExpression>
#include <QSet>
#include <optional>

namespace strideview {
namespace {

QSet<QStringView> wordsOf(QStringView text) {
    const QList<QStringView> words = text.split(u' ');
    return {words.begin(), words.end()};
}

std::optional<TokenKind> kindOfWord(QStringView word) {
    static const QSet<QStringView> keywords = wordsOf(
        u"alignas alignof auto bool break case catch char class const const_cast constexpr "
        u"continue decltype default delete do double dynamic_cast else enum explicit extern false "
        u"float for friend goto if inline int long mutable namespace new noexcept NULL nullptr "
        u"operator override private protected public register reinterpret_cast return short "
        u"signed size_t sizeof static static_assert static_cast struct switch template this throw "
        u"true try typedef typename union unsigned using virtual void volatile while");
    static const QSet<QStringView> builtIn =
        wordsOf(u"blockDim blockIdx dim3 gridDim threadIdx warpSize");
    static const QRegularExpression cudaName(
        R"(^(__\w+|(make_)?cuda[A-Z]\w*|atomic[A-Z]\w*|(make_)?(u?(char|short|int|long)|float|double)[1-4])$)");
    if (keywords.contains(word)) {
        return TokenKind::Keyword;
    }
    if (builtIn.contains(word) || cudaName.match(word.toString()).hasMatch()) {
        return TokenKind::CudaName;
    }
    return std::nullopt;
}

/// The pattern's capture groups are in the order of the enum Group.
const QRegularExpression& tokenPattern() {
    static const QRegularExpression pattern(
        R"((//.*)|(/\*))"
        R"(|(^\s*#\s*\w+(?:(?<=include)\s*<[^>]*>)?))"
        R"(|("(?:[^"\\]++|\\.)*+"?|'(?:[^'\\]++|\\.)*+'?))"
        R"(|(\.?\d(?:[eEpP][+-]|[\w.]|'(?=\w))*+)|(<<<|>>>)|([A-Za-z_]\w*))");
    return pattern;
}

enum Group : std::uint8_t { LineComment = 1, BlockComment, Directive, Text, Number, Launch };

std::optional<TokenKind> kindOf(const QRegularExpressionMatch& match) {
    switch (match.lastCapturedIndex()) {
    case LineComment:
        return TokenKind::Comment;
    case Directive:
        return TokenKind::Directive;
    case Text:
        return TokenKind::Text;
    case Number:
        return TokenKind::Number;
    case Launch:
        return TokenKind::CudaName;
    default:
        return kindOfWord(match.capturedView());
    }
}

} // namespace

LexedLine lexLine(const QString& line, bool startsInComment) {
    LexedLine lexed;
    qsizetype at = 0;
    const auto add = [&](std::optional<TokenKind> kind, qsizetype start, qsizetype end) {
        if (kind) {
            lexed.tokens.push_back({*kind, static_cast<int>(start), static_cast<int>(end - start)});
        }
        at = end;
    };
    const auto addComment = [&](qsizetype start, qsizetype body) {
        const qsizetype close = line.indexOf(u"*/", body);
        lexed.endsInComment = close < 0;
        add(TokenKind::Comment, start, close < 0 ? line.size() : close + 2);
    };
    if (startsInComment) {
        addComment(0, 0);
    }
    // Each match checks the rest of the line's UTF-16 again, so a line of data would take minutes.
    constexpr qsizetype longestLexed = 2000;
    while (at < line.size() && line.size() <= longestLexed) {
        const QRegularExpressionMatch match = tokenPattern().match(line, at);
        if (!match.hasMatch()) {
            break;
        }
        if (match.lastCapturedIndex() == BlockComment) {
            addComment(match.capturedStart(), match.capturedEnd());
        } else {
            add(kindOf(match), match.capturedStart(), match.capturedEnd());
        }
    }
    return lexed;
}

} // namespace strideview
