#include "core/runtime/recorder/call_text.h"

#include <algorithm>

namespace strideview::runtime {

SourceTokens& CallText::tokens() {
    return m_tokens ? *m_tokens : m_tokens.emplace(m_sources);
}

void CallText::spell(Tokens expression, Place place, int depth, std::string& text) {
    constexpr int deepest = 4;
    constexpr std::size_t mostLetters = 400;
    // What sizeof is applied to stays as it is written.
    std::size_t literalEnd = 0;
    for (std::size_t index = 0; index < expression.size() && text.size() < mostLetters; ++index) {
        const Token& token = expression[index];
        if (token.text == "sizeof" && index + 2 < expression.size()) {
            literalEnd = index + 2 +
                         (expression[index + 1].opens()
                              ? firstExpression(expression.subspan(index + 2)).size()
                              : 0);
        }
        const Tokens value = token.isName() && depth < deepest && index >= literalEnd
                                 ? tokens().valueOf(token.text, place)
                                 : Tokens();
        if (!value.empty()) {
            spell(value, place, depth + 1, text);
            continue;
        }
        text += index > 0 && token.isName() && expression[index - 1].isName() ? " " : "";
        text += token.text;
    }
}

const std::string& CallText::argumentAt(Place place, std::string_view function, std::size_t index) {
    const auto [entry, isNew] = m_arguments.try_emplace({place, function, index});
    if (!isNew) {
        return entry->second;
    }
    const std::vector<SourceTokens::CallArgument>& all = tokens().argumentsAt(place);
    std::optional<std::string> found;
    for (auto first = all.begin(); first != all.end(); ++first) {
        if (first->before.empty() || first->before.back().text != function) {
            continue;
        }
        // Each argument starts just after the comma that ends the one before.
        auto argument = first;
        for (std::size_t skipped = 0; skipped < index && argument != all.end(); ++skipped) {
            const Token* comma = std::to_address(argument->tokens.end());
            argument = std::find_if(argument + 1, all.end(), [comma](const auto& later) {
                return std::to_address(later.before.end()) == comma;
            });
        }
        std::string text;
        if (argument != all.end()) {
            spell(argument->tokens, place, 0, text);
        }
        found = !found || *found == text ? text : "";
    }
    return entry->second = found.value_or("");
}

std::string_view CallText::uncheckedCallAt(Place place, std::string_view prefix) {
    for (const auto& [before, argument] : tokens().argumentsAt(place)) {
        if (before.empty() || !before.back().text.starts_with(prefix)) {
            continue;
        }
        const std::string_view previous = tokens().before(before.back(), place);
        if (previous == ";" || previous == "{" || previous == "}" || previous == ")" ||
            previous == "else") {
            return before.back().text;
        }
    }
    return {};
}

} // namespace strideview::runtime
