#pragma once

#include "core/runtime/pass/traced_tables.h"

namespace strideview::runtime {

/// Has a function tell the hooks of a replay of its lines, its variables and its values. The hooks
/// only watch, so the function computes exactly what it did before. Call it while the user's
/// variables are still in memory, where each assignment can be seen.
void traceFunction(Instrumenter& tools, TracedTables& tables, llvm::Function& function,
                   bool kernel);

} // namespace strideview::runtime
