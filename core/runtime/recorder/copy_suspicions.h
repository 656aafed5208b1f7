#pragma once

#include "core/runtime/check/copy.h"
#include "core/runtime/recorder/call.h"

// Some copies and memsets only look like mistakes. They mark the bytes concerned, so that a later
// use of those raises a finding at the call.

namespace strideview::runtime {

/// Returns what Copy::sizeSpelling is for this call.
std::string_view sizeSpellingOf(Call& call, const Copy& copy);

/// Call this after a copy, or a memset with the value `filler`, that has broken no rule.
void suspectCopy(Call& call, const Copy& copy, int filler);

} // namespace strideview::runtime
