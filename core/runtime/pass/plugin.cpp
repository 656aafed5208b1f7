// The entry that clang loads. The same file is compiled twice, and each side gets its own pass.

#include "core/runtime/pass/instrumenter.h"

#include <cstdlib>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>

namespace {

struct Pass : llvm::PassInfoMixin<Pass> {
    static llvm::PreservedAnalyses run(llvm::Module& module,
                                       llvm::ModuleAnalysisManager& /*analyses*/) {
        // A plugin of this kind can take no options.
        if (std::getenv("STRIDEVIEW_DEVICE_SIDE") != nullptr) {
            strideview::runtime::instrumentDevice(module);
        } else {
            strideview::runtime::instrumentHost(module);
        }
        return llvm::PreservedAnalyses::none();
    }

    static bool isRequired() { return true; }
};

} // namespace

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
    return {LLVM_PLUGIN_API_VERSION, "Strideview", "1", [](llvm::PassBuilder& builder) {
                // Last, so that the header's functions have been inlined.
                builder.registerOptimizerLastEPCallback(
                    [](llvm::ModulePassManager& passes, llvm::OptimizationLevel) {
                        passes.addPass(Pass());
                    });
            }};
}
