#pragma once

#include "core/runtime/recorder/sources.h"

#include <span>

namespace strideview::runtime {

/// A word, a number or a sign of the user's text.
struct Token {
    std::string_view text;
    std::uint32_t line = 0;

    [[nodiscard]] bool isName() const;
    [[nodiscard]] bool opens() const { return text == "(" || text == "[" || text == "{"; }
    [[nodiscard]] bool closes() const { return text == ")" || text == "]" || text == "}"; }
};

using Tokens = std::span<const Token>;

/// Splits a text into tokens, and leaves out comments and what is in quotes.
std::vector<Token> tokensOf(std::string_view text);

/// The tokens up to the first comma, semicolon or closing bracket that is outside any brackets.
Tokens firstExpression(Tokens tokens);

/// The user's files as tokens. This is no compiler: it knows nothing of scopes or of `#if`, so
/// whoever asks must check the answers against what the program has really done.
class SourceTokens {
public:
    struct CallArgument {
        /// The part of its statement that comes before it.
        Tokens before;
        Tokens tokens;
    };

    explicit SourceTokens(const Sources& sources);

    /// The arguments of the calls, and the lengths after `new`, in the statements on this line.
    const std::vector<CallArgument>& argumentsAt(Place place);
    /// The text of the token before this one, which is in the place's file, or nothing.
    [[nodiscard]] std::string_view before(const Token& token, Place place) const;
    /// What follows the nearest `name =` or `#define name` before the place, or nothing.
    [[nodiscard]] Tokens valueOf(std::string_view name, Place place) const;
    /// What stands between the brackets of the nearest `type name[…]`, or nothing.
    [[nodiscard]] Tokens lengthOf(std::string_view name, Place place) const;

private:
    /// For each name, the tokens by the place at which they stand.
    using Definitions = std::map<std::string_view, std::map<Place, Tokens>>;

    static Tokens nearest(const Definitions& definitions, std::string_view name, Place place);
    void addDefinitions(const char* file, Tokens tokens);

    std::map<const char*, std::vector<Token>> m_files;
    Definitions m_values;
    Definitions m_lengths;
    std::map<Place, std::vector<CallArgument>> m_arguments;
};

} // namespace strideview::runtime
