#pragma once

#include <QString>
#include <vector>

namespace strideview {

enum class ExpressionKind : std::uint8_t { Number, Name, Call, Subscript, Member, Operator };

/// A fact of a lesson, such as `pitch(d_a) - COLS * 4`, or a cell, such as `nodes[1].x[0]`.
struct Expression {

    ExpressionKind kind = ExpressionKind::Number;
    /// The name, the member or the operator.
    QString word{};
    double number = 0;
    std::vector<Expression> operands{};
};

/// Throws an Error that quotes the text.
Expression parseExpression(const QString& text);

/// A lesson's sentence, with facts in it.
struct Phrase {
    /// One more than there are facts: they stand before, between and after those.
    std::vector<QString> texts{QString()};
    std::vector<Expression> facts{};
    /// In lesson.toml.
    std::uint32_t line = 0;

    [[nodiscard]] bool empty() const { return facts.empty() && texts.front().isEmpty(); }
};

/// Throws an Error if the braces or a fact are malformed.
Phrase parsePhrase(const QString& text, std::uint32_t line);

} // namespace strideview
