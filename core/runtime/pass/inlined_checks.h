#pragma once

#include <llvm/IR/Module.h>

namespace strideview::runtime {

/// Links in the bitcode file of this name, which lies beside the plugin, and inlines the checks
/// that it defines into the functions. Returns false after it has reported an error.
bool inlineChecks(llvm::Module& module, llvm::StringRef bitcodeName,
                  llvm::ArrayRef<llvm::Function*> functions);

} // namespace strideview::runtime
