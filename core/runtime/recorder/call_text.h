#pragma once

#include "core/runtime/recorder/source_tokens.h"

#include <optional>

namespace strideview::runtime {

/// What the source text says about a call, where its values alone do not show what was meant.
class CallText {
public:
    explicit CallText(const Sources& sources) : m_sources(sources) {}

    /// The files are split into tokens at the first use.
    SourceTokens& tokens();

    /// Returns an argument of the call of `function` on this line, with the names in it replaced by
    /// their definitions, as in "rows*16*sizeof(float)". It is empty if the line has no such call,
    /// or several that differ. `function` must stay valid.
    const std::string& argumentAt(Place place, std::string_view function, std::size_t index);
    /// Returns the name of a CUDA function that this line calls as a statement by itself, so that
    /// its result is lost, or else nothing.
    std::string_view uncheckedCallAt(Place place, std::string_view prefix = "cuda");

private:
    void spell(Tokens expression, Place place, int depth, std::string& text);

    const Sources& m_sources;
    std::optional<SourceTokens> m_tokens;
    std::map<std::tuple<Place, std::string_view, std::size_t>, std::string> m_arguments;
};

} // namespace strideview::runtime
