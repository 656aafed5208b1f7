#pragma once

namespace strideview {

/// The whole program. Returns its exit status: 0, or 2 if the job could not be done.
int runCommandLine(int count, const char* const* arguments);

} // namespace strideview
