#pragma once

#include "app/cli/reporting.h"
#include "core/program/program.h"

// What `check` says of a program's launches.

namespace strideview {

Json launchesJson(const ProgramResult& result, bool withCosts);
/// A table for each launch. Launches from one line with the same counts share one.
std::string costsText(const Options& options, const ProgramResult& result);
/// A line for each of the first few distinct remarks on the launches.
std::string remarksText(const Options& options, const ProgramResult& result);

} // namespace strideview
