#pragma once

#include "core/runtime/pass/traced_tables.h"

namespace strideview::runtime {

/// Whether the call goes to a function that is traced too, or may do so.
bool callsTracedCode(const llvm::CallInst& call);

/// The address of an entry of __sv_trace_slots.
llvm::Value* traceSlot(Instrumenter& tools, llvm::IRBuilder<>& builder, std::size_t slot);

/// Has a traced function say where each thread is: at which line, in which round of each loop, and
/// in which call. `code` is the function's own instructions in order, without any hooks.
/// `variableAt` gives the traced variable that a store assigns to, or `nothingTraced`.
void traceLines(Instrumenter& tools, TracedTables& tables, llvm::ArrayRef<llvm::Instruction*> code,
                bool kernel, llvm::function_ref<std::uint32_t(const llvm::StoreInst&)> variableAt);

} // namespace strideview::runtime
