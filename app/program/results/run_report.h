#pragma once

#include "app/program/sign.h"
#include "core/trace/step.h"

#include <QString>

namespace strideview {

class Trace;
struct ProgramRequest;
struct ProgramResult;

/// A finding, a reason why the program was not built, or a word on how its run went.
struct ReportEntry {
    Sign sign = Sign::Note;
    QString text;
    /// The line is 0 where there is none.
    SourcePlace place{};
    std::uint32_t column = 0;
    std::size_t count = 1;
    std::vector<std::uint32_t> relatedLines{};
    /// Into Trace::findings().
    std::optional<std::size_t> finding{};
};

// core/runtime/check has a Report too, and the two need different names for the linker.
inline namespace results {

/// All that the window has to say about one run.
struct Report {
    std::vector<ReportEntry> entries;
    /// The first entries are this many findings or compile errors.
    std::size_t findingCount = 0;
    /// What the places refer to, the main file first.
    std::vector<SourceFile> sources{};
};

} // namespace results

/// Reads the headers that compile errors point into.
Report reportOn(const ProgramRequest& request, const ProgramResult& result);
/// For a saved trace, which does not tell how its run ended.
Report reportOn(const Trace& trace);

} // namespace strideview
