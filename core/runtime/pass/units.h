#pragma once

#include <llvm/IR/Module.h>

// A program may have several source files, its translation units. Each gets a host object file of
// its own. Their device code is joined into one module before it is instrumented, so that sites,
// traced tables and library functions are numbered and registered once.

namespace strideview::runtime {

/// The name without the suffix that tells one unit's device code from another's.
llvm::StringRef withoutUnit(llvm::StringRef symbol);

/// The name of this unit's object file for the host.
std::string hostObjectName();

/// Whether the program has other units than this one.
bool hasOtherUnits();

/// The first unit with device code takes in that of the others. Each of those only leaves its code
/// in a file, and for them this returns false, as it does after an error.
bool joinDeviceUnits(llvm::Module& module);

/// Lets host code in other units name the managed variables of an instrumented device module.
void exportManagedVariables(llvm::Module& module);

/// Points an instrumented host module at its own unit's device code, and lets other units name its
/// device variables.
void joinHostUnit(llvm::Module& module);

} // namespace strideview::runtime
