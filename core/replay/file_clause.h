#pragma once

#include "core/trace/trace.h"

namespace strideview {

/// What follows a line's number: " of kernels.cu", or nothing in the program's first file.
inline std::string fileClause(const Trace& trace, const SourcePlace& place) {
    const std::vector<SourceFile>& sources = trace.header().sources;
    return place.file.empty() || sources.empty() || place.file == sources.front().name
               ? ""
               : " of " + place.file;
}

} // namespace strideview
