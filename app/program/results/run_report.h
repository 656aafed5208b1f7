#pragma once

#include "app/program/sign.h"
#include "core/program/program.h"

#include <QString>

namespace strideview {

/// A finding, a reason why the program was not built, or a remark on how its run went.
struct ReportEntry {
    Sign sign = Sign::Note;
    QString text;
    /// The line is 0 where there is none.
    SourcePlace place{};
    std::uint32_t column = 0;
    std::size_t count = 1;
    std::vector<std::uint32_t> relatedLines{};
    std::vector<SourcePlace> relatedElsewhere{};
    /// An index into Trace::findings(), if the entry is a finding.
    std::optional<std::size_t> finding{};
    /// The step of the launch, if the entry is a remark on one.
    std::optional<std::size_t> launchStep{};
};

/// All that the window has to say about one run.
struct RunReport {
    std::vector<ReportEntry> entries;
    /// This many entries, at the front, are findings or compile errors.
    std::size_t findingCount = 0;
    /// The files that the entries' places refer to. The main file comes first.
    std::vector<SourceFile> sources{};
    /// Why the program was not built, as the compiler said it.
    std::vector<Diagnostic> diagnostics{};
};

/// Reports on a run. It reads from disk any headers that compile errors point into.
RunReport reportOn(const ProgramRequest& request, const ProgramResult& result);
/// Reports on a saved trace, which does not tell how its run ended.
RunReport reportOn(const Trace& trace);

} // namespace strideview
