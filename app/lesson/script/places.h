#pragma once

#include "app/steps/scene/plan.h"

// From the names that a lesson uses to the bytes of a trace. Each throws an Error that says what
// is not there.

namespace strideview {

/// "d_rows[2]": the block of that name or, failing that, the one that the pointer leads to.
BlockId blockNamed(const Plan& plan, const std::string& path, Moment moment);

/// "nodes[1].x[0]", following pointers as the program would.
BytePlace cellNamed(const Plan& plan, const std::string& path, Moment moment);

} // namespace strideview
