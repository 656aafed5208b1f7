#include "core/runtime/recorder/size_expression.h"

#include "core/matrix/element.h"
#include "core/runtime/recorder/call_stack.h"
#include "core/runtime/strides.h"

#include <bit>
#include <charconv>
#include <numeric>
#include <ranges>

namespace strideview::runtime {
namespace {

/// A name is followed through this many definitions.
constexpr int deepestDefinition = 4;

bool isIntegerType(const Token& token) {
    return token.text == "int" || token.text == "long" || token.text == "unsigned" ||
           token.text.ends_with("_t");
}

/// Takes off casts to integers, and brackets round the whole.
Tokens bare(Tokens tokens) {
    if (tokens.size() < 3) {
        return tokens;
    }
    if (tokens[0].text == "static_cast" || (isIntegerType(tokens[0]) && tokens[1].text == "(")) {
        return bare({std::ranges::find(tokens, "(", &Token::text), tokens.end()});
    }
    const Tokens inside = tokens[0].text == "(" ? firstExpression(tokens.subspan(1)) : Tokens();
    if (inside.empty() || inside.size() + 2 > tokens.size()) {
        return tokens;
    }
    if (inside.size() + 2 == tokens.size()) {
        return bare(inside);
    }
    return isIntegerType(inside.back()) ? bare(tokens.subspan(inside.size() + 2)) : tokens;
}

/// The position of the operator that is applied last, or 0 if there is none.
std::size_t lastOperator(Tokens tokens) {
    std::size_t found = 0;
    int loosest = 1;
    int depth = 0;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const std::string_view text = tokens[index].text;
        depth += (tokens[index].opens() ? 1 : 0) - (tokens[index].closes() ? 1 : 0);
        const int looseness = text == "<<"                 ? 3
                              : text == "+" || text == "-" ? 2
                              : text == "*" || text == "/" ? 1
                                                           : 0;
        if (depth == 0 && looseness >= loosest) {
            loosest = looseness;
            found = index;
        }
    }
    return found;
}

struct SizeFactor {
    Tokens tokens;
    std::size_t value = 0;

    [[nodiscard]] bool named() const { return std::ranges::any_of(tokens, &Token::isName); }
    [[nodiscard]] Counted counts() const {
        const auto name = std::ranges::find_if(tokens, &Token::isName);
        return name != tokens.end() ? countedBy(name->text) : Counted::Unknown;
    }
};

class SizeEvaluation {
public:
    SizeEvaluation(const SourceTokens& source, Place place, const std::vector<Variable>& variables)
        : m_source(source), m_place(place), m_variables(variables) {}

    /// Returns nothing if the argument is no number.
    [[nodiscard]] std::optional<SizeExpression> read(Tokens argument) const {
        std::vector<SizeFactor> factors;
        if (!addFactors(argument, factors)) {
            return std::nullopt;
        }
        SizeExpression size{.product = argument};
        // In malloc(bytes), and in pixels * 3, the shape is where the one name gets its value.
        for (int depth = 0; depth < deepestDefinition; ++depth) {
            const auto name = std::ranges::find_if(factors, &SizeFactor::named);
            if (std::ranges::count_if(factors, &SizeFactor::named) != 1) {
                break;
            }
            const Tokens definition = definitionOf(name->tokens);
            factors.erase(name);
            if (!addFactors(definition, factors)) {
                return size;
            }
            size.product = definition;
        }
        arrange(factors, size);
        return size;
    }

private:
    /// The value that a name is given, or the length of the array in `sizeof name`.
    [[nodiscard]] Tokens definitionOf(Tokens tokens) const {
        return tokens.size() == 1 ? m_source.valueOf(tokens[0].text, m_place)
               : tokens[0].text == "sizeof"
                   ? m_source.lengthOf(bare(tokens.subspan(1))[0].text, m_place)
                   : Tokens();
    }

    bool addFactors(Tokens tokens, std::vector<SizeFactor>& factors) const {
        tokens = lastOperator(tokens) == 0 ? bare(tokens) : tokens;
        const std::size_t split = lastOperator(tokens);
        if (split != 0 && tokens[split].text == "*") {
            return addFactors(tokens.first(split), factors) &&
                   addFactors(tokens.subspan(split + 1), factors);
        }
        if (split == 0 && tokens.size() > 1 && tokens[0].text == "sizeof") {
            if (factors.empty() && bare(tokens.subspan(1)).size() == 1 &&
                !definitionOf(tokens).empty()) {
                factors.push_back({tokens, 1});
            }
            return true;
        }
        // A name whose value is not known may still stand for a product that has a sizeof in it.
        const std::optional<std::size_t> value = valueOf(tokens, 0);
        factors.push_back({tokens, value.value_or(0)});
        return value || (tokens.size() == 1 && !definitionOf(tokens).empty());
    }

    [[nodiscard]] std::optional<std::size_t> valueOf(Tokens tokens, int depth) const {
        tokens = lastOperator(tokens) == 0 ? bare(tokens) : tokens;
        const std::size_t split = lastOperator(tokens);
        if (split == 0) {
            return tokens.size() == 1 ? valueOf(tokens[0], depth) : std::nullopt;
        }
        const std::optional<std::size_t> left = valueOf(tokens.first(split), depth);
        const std::optional<std::size_t> right =
            left ? valueOf(tokens.subspan(split + 1), depth) : std::nullopt;
        if (!left || !right) {
            return std::nullopt;
        }
        switch (tokens[split].text[0]) {
        case '+':
            return *left + *right;
        case '-':
            return *left - *right;
        case '*':
            return *left * *right;
        case '/':
            return *right != 0 ? std::optional(*left / *right) : std::nullopt;
        default:
            return *left << (*right % 64);
        }
    }

    [[nodiscard]] std::optional<std::size_t> valueOf(const Token& token, int depth) const {
        if (!token.isName()) {
            std::size_t value = 0;
            return std::from_chars(token.text.begin(), token.text.end(), value).ec == std::errc()
                       ? std::optional(value)
                       : std::nullopt;
        }
        for (const Variable& variable : m_variables | std::views::reverse) {
            if (variable.declaration->name == token.text) {
                return valueOf(variable);
            }
        }
        return depth < deepestDefinition ? valueOf(m_source.valueOf(token.text, m_place), depth + 1)
                                         : std::nullopt;
    }

    static std::optional<std::size_t> valueOf(const Variable& variable) {
        const DataType& type = *variable.type;
        if (type.kind != TypeKind::Scalar ||
            (kindOf(type.scalar) != 'i' && kindOf(type.scalar) != 'u')) {
            return std::nullopt;
        }
        const long double value =
            Element(type.scalar, std::bit_cast<const std::byte*>(variable.address)).number().real;
        return value >= 0 ? std::optional(static_cast<std::size_t>(value)) : std::nullopt;
    }

    /// Plain numbers, as in 2 * n and 1024 * 1024, are no axes.
    static void arrange(const std::vector<SizeFactor>& factors, SizeExpression& size) {
        std::vector<SizeFactor> axes;
        for (const SizeFactor& factor : factors) {
            if (factor.counts() == Counted::Shares || factor.value == 0) {
                return;
            }
            if ((factor.value == 3 || factor.value == 4) && size.channels == 1 &&
                (!factor.named() || factor.counts() == Counted::Channels)) {
                size.channels = factor.value;
            } else if (factor.named() && factor.value > 1) {
                axes.push_back(factor);
            }
        }
        if (axes.size() != 2 && axes.size() != 3) {
            return;
        }
        // Rows come first in rows * columns, but last in width * height.
        if (std::ranges::count(axes, Counted::Columns, &SizeFactor::counts) != 0) {
            std::ranges::sort(axes, {}, [](const SizeFactor& factor) {
                return std::tuple(factor.counts() == Counted::Columns,
                                  factor.counts() == Counted::Rows,
                                  factor.tokens.front().text.data());
            });
        } else if (axes.size() == 2 && axes[1].counts() == Counted::Rows) {
            std::swap(axes[0], axes[1]);
        }
        std::ranges::transform(axes, std::back_inserter(size.axes), &SizeFactor::value);
    }

    const SourceTokens& m_source;
    Place m_place;
    const std::vector<Variable>& m_variables;
};

} // namespace

std::string SizeExpression::text() const {
    std::string spelt;
    const char* end = product.front().text.begin();
    for (const Token& token : product) {
        spelt += token.text.begin() != end ? " " : "";
        spelt += token.text;
        end = token.text.end();
    }
    return spelt;
}

std::vector<SizeExpression> sizesAt(SourceTokens& source, Place place,
                                    const std::vector<Variable>& variables) {
    std::vector<SizeExpression> sizes;
    const SizeEvaluation evaluation(source, place, variables);
    for (const auto& [before, argument] : source.argumentsAt(place)) {
        if (std::optional<SizeExpression> size = evaluation.read(argument)) {
            size->before = before;
            sizes.push_back(std::move(*size));
        }
    }
    const auto isShape = [](const SizeExpression& size) { return !size.axes.empty(); };
    return std::ranges::any_of(sizes, isShape) ? sizes : std::vector<SizeExpression>();
}

const SizeExpression* sizeFor(std::span<const SizeExpression> sizes, std::string_view name,
                              std::size_t elements) {
    const auto fits = [elements](const SizeExpression& size) {
        const std::size_t cells =
            std::accumulate(size.axes.begin(), size.axes.end(), std::size_t{1}, saturatingMultiply);
        return !size.axes.empty() &&
               (cells == elements || saturatingMultiply(cells, size.channels) == elements);
    };
    // Of a name such as layers[2].weights, the program spells only the last word in the same way.
    std::string_view word;
    for (const Token& token : tokensOf(name)) {
        word = token.isName() ? token.text : word;
    }
    for (const SizeExpression& size : sizes) {
        if (std::ranges::find(size.before, word, &Token::text) != size.before.end()) {
            return fits(size) ? &size : nullptr;
        }
    }
    const auto first = std::ranges::find_if(sizes, fits);
    const auto differs = [&](const SizeExpression& size) {
        return fits(size) && size.axes != first->axes;
    };
    return first != sizes.end() && std::ranges::none_of(sizes, differs) ? &*first : nullptr;
}

} // namespace strideview::runtime
