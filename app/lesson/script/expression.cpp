#include "app/lesson/script/expression.h"

#include "core/base/error.h"

#include <QRegularExpression>
#include <fmt/core.h>

namespace strideview {
namespace {

/// Keeps the parser's recursion shallow.
constexpr qsizetype longestFact = 200;

class Parser {
public:
    explicit Parser(const QString& text) : m_text(text) {
        static const QRegularExpression token(R"(\d+(\.\d+)?|\w+|->|\S)");
        for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
            m_tokens << match.captured();
        }
    }

    Expression whole() {
        Expression expression = sum();
        if (!m_tokens.isEmpty()) {
            fail("an operator");
        }
        return expression;
    }

private:
    [[noreturn]] void fail(const std::string& wanted) const {
        throw Error(fmt::format("'{}' needs {} {}", m_text.toStdString(), wanted,
                                m_tokens.isEmpty()
                                    ? "at its end"
                                    : "in place of '" + m_tokens.front().toStdString() + "'"));
    }

    [[nodiscard]] bool nextIn(const QStringList& tokens) const {
        return tokens.contains(m_tokens.value(0));
    }

    bool take(const QStringList& tokens) {
        const bool there = nextIn(tokens);
        if (there) {
            m_tokens.removeFirst();
        }
        return there;
    }

    void expect(const QString& token) {
        if (!take({token})) {
            fail("'" + token.toStdString() + "'");
        }
    }

    QString name() {
        if (m_tokens.isEmpty() || !(m_tokens[0][0].isLetter() || m_tokens[0][0] == '_')) {
            fail("a name or a number");
        }
        return m_tokens.takeFirst();
    }

    Expression chain(const QStringList& operators, Expression (Parser::*operand)()) {
        Expression left = (this->*operand)();
        while (nextIn(operators)) {
            const QString sign = m_tokens.takeFirst();
            left = {ExpressionKind::Operator, sign, 0, {left, (this->*operand)()}};
        }
        return left;
    }

    Expression sum() { return chain({"+", "-"}, &Parser::product); }
    Expression product() { return chain({"*", "/", "%"}, &Parser::factor); }

    Expression factor() {
        if (take({"-"})) {
            return {ExpressionKind::Operator, "-", 0, {Expression(), factor()}};
        }
        if (take({"("})) {
            Expression inner = sum();
            expect(")");
            return inner;
        }
        if (!m_tokens.isEmpty() && m_tokens[0][0].isDigit()) {
            return {ExpressionKind::Number, {}, m_tokens.takeFirst().toDouble()};
        }
        Expression named{ExpressionKind::Name, name()};
        if (!take({"("})) {
            return path(std::move(named));
        }
        named.kind = ExpressionKind::Call;
        do {
            named.operands.push_back(sum());
        } while (take({","}));
        expect(")");
        return named;
    }

    Expression path(Expression start) {
        if (take({"["})) {
            Expression subscript{ExpressionKind::Subscript, {}, 0, {std::move(start), sum()}};
            expect("]");
            return path(std::move(subscript));
        }
        return take({".", "->"}) ? path({ExpressionKind::Member, name(), 0, {std::move(start)}})
                                 : start;
    }

    QString m_text;
    QStringList m_tokens;
};

} // namespace

Expression parseExpression(const QString& text) {
    if (text.size() > longestFact) {
        throw Error(fmt::format("a fact may have at most {} characters", longestFact));
    }
    return Parser(text).whole();
}

Phrase parsePhrase(const QString& text, std::uint32_t line) {
    static const QRegularExpression piece(R"(\{\{|\}\}|\{([^{}]*)\}|[{}]|[^{}]+)");
    Phrase phrase{.line = line};
    for (const QRegularExpressionMatch& match : piece.globalMatch(text)) {
        const QString found = match.captured();
        if (match.hasCaptured(1)) {
            phrase.facts.push_back(parseExpression(match.captured(1)));
            phrase.texts.emplace_back();
        } else if (found == "{" || found == "}") {
            throw Error("a brace has no partner: write {{ or }} for the brace itself");
        } else {
            phrase.texts.back() += found == "{{" || found == "}}" ? found.left(1) : found;
        }
    }
    return phrase;
}

} // namespace strideview
