#pragma once

#include "core/runtime/replay/value_graph.h"

namespace strideview::runtime {

/// Puts into `explanation` the values that flow into `root`, and their sources. Its symbols must be
/// there already.
void explainValue(const TracedProgram& program, const ValueGraph& graph, ValueId root,
                  Explanation& explanation);

} // namespace strideview::runtime
