#pragma once

#include "core/runtime/pass/instrumenter.h"

namespace strideview::runtime {

class DeviceVariables;

struct DeviceOptions {
    /// This is off for traced code, which is built quickly and runs only for a few blocks.
    bool optimises = true;
    bool countsCosts = false;
    /// It tells which variables are shared. Traced code does without it.
    const DeviceVariables* variables = nullptr;
};

/// Puts a check before each access of the functions. Returns those that are worth optimising.
std::vector<llvm::Function*> addDeviceChecks(Instrumenter& tools,
                                             llvm::ArrayRef<llvm::Function*> functions,
                                             llvm::FunctionAnalysisManager& analyses,
                                             DeviceOptions options);

} // namespace strideview::runtime
