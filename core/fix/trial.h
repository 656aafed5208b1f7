#pragma once

#include "core/fix/fix.h"

namespace strideview {

/// What has come of running a program with one fix.
struct Trial {
    /// The edited text of the finding's file.
    QString text;
    ProgramResult result;
    /// The finding is gone, and nothing new has appeared before that point.
    bool good = false;
    /// How many findings the program did not have before.
    std::size_t newFindings = 0;
    /// A sentence that says why it is good or not.
    std::string verdict{};
    /// The step of the new run that corresponds to the finding's.
    std::size_t step = 0;
};

/// The request with another text for one of its sources, which `name` names as a trace does.
ProgramRequest withText(ProgramRequest request, const std::string& name, const QString& text);

/// Runs the request's program with the fix. `before` is its run without, and `finding` counts that
/// run's findings from 0. Throws as runProgram() does.
Trial tryFix(const ProgramRequest& request, const Trace& before, std::size_t finding,
             const Fix& fix, const Progress& progress = {});

} // namespace strideview
