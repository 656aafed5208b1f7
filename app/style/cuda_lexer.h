#pragma once

#include <QStringView>
#include <vector>

namespace strideview {

enum class TokenKind : std::uint8_t { Keyword, CudaName, Directive, Number, Text, Comment };

struct Token {
    TokenKind kind = TokenKind::Keyword;
    int start = 0;
    int length = 0;
};

struct LexedLine {
    /// Text that no token covers is plain code.
    std::vector<Token> tokens;
    bool endsInComment = false;
};

LexedLine lexLine(const QString& line, bool startsInComment);

} // namespace strideview
