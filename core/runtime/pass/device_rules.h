#pragma once

#include "core/runtime/pass/instrumenter.h"

// What the compiler pass works out about device code for particular findings.

namespace strideview::runtime {

class DeviceVariables;

/// Whether the user's code does more with what a volatile load or an atomic reads than to update
/// the same array with it.
bool decidesAnything(const llvm::Instruction& read, const llvm::Value* base);

/// For a copy of a struct into a variable: whether each member is replaced before it is read, or is
/// only copied back to where it came from.
bool leavesOldValuesUnused(llvm::Instruction& copy, const BulkCall& bulk);

/// The multiplications of ints whose overflow would go unnoticed in a wider type or a division.
llvm::SmallVector<llvm::Instruction*> widenedProducts(llvm::Function& function);
/// Has the executor told when this one overflows.
void watchOverflow(Instrumenter& tools, llvm::Instruction& product);

/// Tells the scheduler whenever a thread leaves out an if, or leaves a loop, with a barrier in it.
void countSkippedBarriers(Instrumenter& tools, llvm::Function& function, llvm::Value* context);

/// Hooks what ends a kernel on a GPU although it is no stray access. It comes before the function's
/// accesses get their checks.
void watchKernelFaults(Instrumenter& tools, llvm::Function& function, llvm::Value* context);

/// Follows the values that shuffles fetch from absent lanes to where they are kept. It comes after
/// the function's accesses have got their checks.
void followAbsentLanes(Instrumenter& tools, llvm::Function& function, llvm::Value* context,
                       const DeviceVariables& variables);
/// Removes the calls with which the header shows a function's shuffles.
void removeShuffleMarkers(llvm::Function& function);

} // namespace strideview::runtime
