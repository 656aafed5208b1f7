#include "core/own_kernel/expression.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <QRegularExpression>
#include <cmath>
#include <fmt/format.h>

namespace strideview {
namespace {

struct Term {
    long double value = 0;
    bool whole = true;
};

class ExpressionReader {
public:
    ExpressionReader(const std::string& text, const Shape& matrix) : m_matrix(matrix) {
        static const QRegularExpression token(
            R"((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?f?|[A-Za-z_]\w*|\S)");
        constexpr std::size_t longest = 200;
        if (text.size() > longest) {
            throw Error(fmt::format("an expression may have {} characters at most", longest));
        }
        for (const auto& match : token.globalMatch(QString::fromStdString(text))) {
            m_tokens << match.captured();
        }
    }

    Quantity read() {
        const Term term = sum();
        if (m_next < m_tokens.size()) {
            refuse("an operator");
        }
        if (!std::isfinite(static_cast<double>(term.value))) {
            throw Error("its value is not a finite number");
        }
        // Unsigned arithmetic gives the same value only if nothing on the way is negative.
        const QString spaced = m_tokens.join(' ').replace("( ", "(").replace(" )", ")");
        return {term.value, m_staysPlain ? spaced.toStdString()
                            : term.whole ? fmt::format("{:.0f}", term.value)
                                         : fmt::format("{}", static_cast<double>(term.value))};
    }

private:
    [[noreturn]] void refuse(const char* wanted) const {
        throw Error(m_next < m_tokens.size() ? fmt::format("\"{}\" stands where {} is needed",
                                                           m_tokens[m_next].toStdString(), wanted)
                                             : fmt::format("it ends where {} is needed", wanted));
    }

    bool take(const char* symbol) {
        const bool found = m_tokens.value(m_next) == symbol;
        m_next += found ? 1 : 0;
        return found;
    }

    Term noted(Term term) {
        m_staysPlain = m_staysPlain && term.whole && term.value >= 0 && term.value < 0x1p31;
        return term;
    }

    Term sum() {
        Term left = product();
        for (bool adds = false; (adds = take("+")) || take("-");) {
            const Term right = product();
            left = noted(
                {left.value + (adds ? right.value : -right.value), left.whole && right.whole});
        }
        return left;
    }

    Term product() {
        Term left = factor();
        while (take("*") || take("/") || take("%")) {
            const QChar sign = m_tokens[m_next - 1].front();
            const Term right = factor();
            if (sign != '*' && right.value == 0) {
                throw Error("it divides by zero");
            }
            const bool whole = left.whole && right.whole;
            const long double value = sign == '*'   ? left.value * right.value
                                      : sign == '/' ? left.value / right.value
                                                    : std::fmod(left.value, right.value);
            left = noted({whole ? std::trunc(value) : value, whole});
        }
        return left;
    }

    Term factor() {
        if (take("-")) {
            const Term term = factor();
            return noted({-term.value, term.whole});
        }
        if (take("(")) {
            const Term term = sum();
            if (!take(")")) {
                refuse("a closing bracket");
            }
            return term;
        }
        for (const auto& [name, value] : {std::pair("rows", m_matrix.rows),
                                          {"columns", m_matrix.columns},
                                          {"slices", m_matrix.slices},
                                          {"count", m_matrix.elements()},
                                          {"true", 1},
                                          {"false", 0}}) {
            if (take(name)) {
                return noted({static_cast<long double>(value)});
            }
        }
        return take("+") ? factor() : number();
    }

    Term number() {
        QString text = m_tokens.value(m_next);
        bool whole = false;
        bool real = false;
        const auto integer = static_cast<long double>(text.toULongLong(&whole));
        const double fraction = (text.endsWith('f') ? text.chopped(1) : text).toDouble(&real);
        if (!real || text.front().isLetter()) {
            refuse("a number, rows, columns, slices or count");
        }
        // C would take a leading zero for an octal number.
        m_tokens[m_next++] = whole ? QString::number(text.toULongLong()) : text;
        return noted({whole ? integer : fraction, whole});
    }

    const Shape& m_matrix;
    QStringList m_tokens;
    qsizetype m_next = 0;
    bool m_staysPlain = true;
};

} // namespace

Quantity evaluate(const std::string& text, const Shape& matrix) {
    try {
        return ExpressionReader(text, matrix).read();
    } catch (const Error& error) {
        throw Error(
            fmt::format("\"{}\" cannot be worked out: {}", text.substr(0, 60), error.what()));
    }
}

Quantity evaluateSize(const std::string& text, const Shape& matrix, std::size_t least,
                      std::size_t most) {
    Quantity size = evaluate(text, matrix);
    if (size.value != std::trunc(size.value) || size.value < least || size.value > most) {
        const std::string value = fmt::format("{}", static_cast<double>(size.value));
        throw Error(
            fmt::format("{} is not a whole number from {} to {}",
                        value == text ? value : fmt::format("{}, which is {},", text, value),
                        grouped(least), grouped(most)));
    }
    return size;
}

std::vector<std::string> splitExpressions(const std::string& text) {
    // None of the names has an x in it.
    static const QRegularExpression separator(QStringLiteral("[,xX×]"));
    std::vector<std::string> parts;
    for (const QString& part : QString::fromStdString(text).split(separator)) {
        parts.push_back(part.trimmed().toStdString());
    }
    return parts;
}

std::string asFactor(const std::string& code) {
    return code.find_first_of("+-/%") == std::string::npos ? code : "(" + code + ")";
}

std::string productOf(const std::vector<std::string>& codes) {
    std::vector<std::string> factors = codes;
    std::erase(factors, "1");
    if (factors.size() < 2) {
        return factors.empty() ? "1" : factors.front();
    }
    std::ranges::transform(factors, factors.begin(), asFactor);
    return fmt::format("{}", fmt::join(factors, " * "));
}

} // namespace strideview
