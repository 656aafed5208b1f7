#pragma once

#include "core/runtime/pass/instrumenter.h"

// How the program has declared its functions and variables. The header's __device__ and its kin
// leave annotations on the device's side, which are turned into attributes before anything else.

namespace strideview::runtime {

void readAnnotations(llvm::Module& module);

/// Whether it is declared __device__, or for a variable, __constant__ or __managed__.
bool declaredForDevice(const llvm::GlobalObject& object);
bool declaredConstant(const llvm::GlobalVariable& variable);
/// Whether it is a kernel, or is declared __device__ and not __host__.
bool runsOnlyOnDevice(const llvm::Function& function);
/// The first argument of a kernel's __launch_bounds__, or 0.
std::uint64_t launchBoundOf(const llvm::Function& kernel);

/// The name as the user has written it, without scopes and parameters.
std::string plainNameOf(const llvm::GlobalValue& value);

/// Puts 32 in the place of warpSize.
void foldWarpSize(llvm::Module& module);

} // namespace strideview::runtime
