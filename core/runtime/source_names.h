#pragma once

#include "core/trace/step.h"

#include <algorithm>

namespace strideview {

/// The source with this name, or null. A compiler may also reach a file by a way that leaves its
/// folder and comes back, such as ../src/grid.h for grid.h.
inline const SourceFile* sourceNamed(const std::vector<SourceFile>& sources,
                                     const std::string& name) {
    const auto exact = std::ranges::find(sources, name, &SourceFile::name);
    if (exact != sources.end() || !name.starts_with("../")) {
        return exact != sources.end() ? &*exact : nullptr;
    }
    const SourceFile* best = nullptr;
    std::size_t longest = 0;
    for (const SourceFile& source : sources) {
        const std::size_t lastUp = source.name.rfind("../");
        const std::string tail =
            '/' + source.name.substr(lastUp == std::string::npos ? 0 : lastUp + 3);
        if (name.ends_with(tail) && tail.size() > longest) {
            best = &source;
            longest = tail.size();
        }
    }
    return best;
}

} // namespace strideview
