#include "core/runtime/recorder/source_tokens.h"

#include <algorithm>
#include <utility>

namespace strideview::runtime {
namespace {

/// No size is spelt with more tokens than this, and no line has more than a few sizes.
constexpr std::size_t mostExpressionTokens = 64;
constexpr std::size_t mostLineTokens = 400;

bool isWordLetter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// The length of the comment, quotation, word or sign that the text starts with.
std::size_t tokenLength(std::string_view text) {
    if (text.starts_with("//")) {
        return text.find('\n');
    }
    if (text.starts_with("/*")) {
        return std::min(text.find("*/", 2), text.size()) + 2;
    }
    if (text[0] == '"' || text[0] == '\'') {
        std::size_t end = 1;
        while (end < text.size() && text[end] != text[0] && text[end] != '\n') {
            end += text[end] == '\\' ? 2 : 1;
        }
        return end + 1;
    }
    if (isWordLetter(text[0])) {
        return static_cast<std::size_t>(std::ranges::find_if_not(text, isWordLetter) -
                                        text.begin());
    }
    return text.starts_with("<<") || text.starts_with("==") || text.starts_with("->") ? 2 : 1;
}

} // namespace

bool Token::isName() const {
    return isWordLetter(text[0]) && std::isdigit(static_cast<unsigned char>(text[0])) == 0;
}

std::vector<Token> tokensOf(std::string_view text) {
    std::vector<Token> tokens;
    for (std::uint32_t line = 1; !text.empty();) {
        const std::string_view token = text.substr(0, tokenLength(text));
        if (std::isspace(static_cast<unsigned char>(token[0])) == 0 && !token.starts_with("//") &&
            !token.starts_with("/*") && token[0] != '"' && token[0] != '\'') {
            tokens.push_back({token, line});
        }
        line += static_cast<std::uint32_t>(std::ranges::count(token, '\n'));
        text.remove_prefix(token.size());
    }
    return tokens;
}

Tokens firstExpression(Tokens tokens) {
    int depth = 0;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const Token& token = tokens[index];
        if (depth == 0 && (token.closes() || token.text == "," || token.text == ";")) {
            return tokens.first(index);
        }
        if (index == mostExpressionTokens) {
            return {};
        }
        depth += (token.opens() ? 1 : 0) - (token.closes() ? 1 : 0);
    }
    return tokens;
}

SourceTokens::SourceTokens(const Sources& sources) {
    for (const SourceFile& file : sources.files()) {
        addDefinitions(file.name.c_str(), m_files[file.name.c_str()] = tokensOf(file.text));
    }
}

void SourceTokens::addDefinitions(const char* file, Tokens tokens) {
    for (std::size_t index = 1; index + 2 < tokens.size(); ++index) {
        const Token& before = tokens[index - 1];
        const Token& name = tokens[index];
        if (!name.isName()) {
            continue;
        }
        if (before.text == "define") {
            const Tokens rest = tokens.subspan(index + 1);
            m_values[name.text][{file, name.line}] = firstExpression(
                {rest.begin(), std::ranges::upper_bound(rest, name.line, {}, &Token::line)});
        } else if (tokens[index + 1].text == "=") {
            m_values[name.text][{file, name.line}] = firstExpression(tokens.subspan(index + 2));
        } else if (tokens[index + 1].text == "[" && (before.isName() || before.text == ",")) {
            m_lengths[name.text].try_emplace({file, name.line},
                                             firstExpression(tokens.subspan(index + 2)));
        }
    }
}

const std::vector<SourceTokens::CallArgument>& SourceTokens::argumentsAt(Place place) {
    const auto [entry, isNew] = m_arguments.try_emplace(place);
    const auto file = m_files.find(place.file);
    if (!isNew || file == m_files.end()) {
        return entry->second;
    }
    const Tokens tokens(std::ranges::lower_bound(file->second, place.line, {}, &Token::line),
                        file->second.end());
    bool afterNew = false;
    std::size_t statement = 0;
    for (std::size_t index = 0; index + 1 < std::min(tokens.size(), mostLineTokens); ++index) {
        const std::string_view text = tokens[index].text;
        if (text == ";" && tokens[index + 1].line > place.line) {
            break;
        }
        if (text == "(" || text == "," || (text == "[" && std::exchange(afterNew, false))) {
            entry->second.push_back({tokens.subspan(statement, index - statement),
                                     firstExpression(tokens.subspan(index + 1))});
        }
        statement = text == ";" ? index + 1 : statement;
        afterNew = afterNew || text == "new";
    }
    return entry->second;
}

std::string_view SourceTokens::before(const Token& token, Place place) const {
    const std::vector<Token>& all = m_files.at(place.file);
    const auto index = static_cast<std::size_t>(&token - all.data());
    return index > 0 ? all[index - 1].text : "";
}

Tokens SourceTokens::nearest(const Definitions& definitions, std::string_view name, Place place) {
    const auto named = definitions.find(name);
    if (named == definitions.end()) {
        return {};
    }
    const auto after = named->second.upper_bound(place);
    return after != named->second.begin() && std::prev(after)->first.file == place.file
               ? std::prev(after)->second
               : named->second.begin()->second;
}

Tokens SourceTokens::valueOf(std::string_view name, Place place) const {
    return nearest(m_values, name, place);
}

Tokens SourceTokens::lengthOf(std::string_view name, Place place) const {
    return nearest(m_lengths, name, place);
}

} // namespace strideview::runtime
