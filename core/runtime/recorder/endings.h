#pragma once

#include "core/runtime/check/access_reports.h"

#include <functional>

// The ways in which a run ends. Each writes a closing step first.

namespace strideview::runtime {

/// Installs the handlers for exit, for crashes and for the parent's request to stop.
void catchEndings();

/// `cause` is a message without a full stop.
[[noreturn]] void endAtLimit(const std::string& cause);
[[noreturn]] void endAtGap(const std::string& feature);
[[noreturn]] void endCrashed(std::string_view cause);
[[noreturn]] void endInterrupted();

/// Makes a step of a host access that breaks a rule, or counts it as a repeat. The report is worded
/// only once the allocations have their names.
void reportHostAccess(FindingKind kind, Place place, const MemoryAccess& access,
                      const std::function<Report()>& word);

/// Reports the access, and ends as the program would have.
[[noreturn]] void crashOnAccess(MemoryAccess access);

} // namespace strideview::runtime
