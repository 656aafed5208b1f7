#pragma once

#include <llvm/IR/Module.h>

namespace strideview::runtime {

/// Optimises the given functions of an instrumented module, and writes all of it as an object file.
///
/// Clang runs at -O0, so that the pass sees every access as it is written, and at that level
/// clang's own code generator would keep no value in a register. That is why the pass has its own.
void writeObjectFile(llvm::Module& module, llvm::ArrayRef<llvm::Function*> optimised,
                     bool deviceSide, llvm::StringRef path);

} // namespace strideview::runtime
