#pragma once

#include "app/cli/reporting.h"
#include "core/program/program.h"

// How the commands print findings and compile errors.

namespace strideview {

const char* nameOf(Outcome outcome);

/// `step` counts from 0. There is none for a finding that no trace holds.
Json findingJson(const Finding& finding, std::optional<std::size_t> step);
Json findingsJson(const ProgramResult& result);
Json diagnosticsJson(const ProgramResult& result);
/// It is several whole lines.
std::string findingText(const Options& options, const Finding& finding);

} // namespace strideview
