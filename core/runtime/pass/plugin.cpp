// The entry that clang loads. The same file is compiled twice, and each side gets its own pass.
// It writes host.o or device.o into the working folder.

#include "core/runtime/pass/code_generation.h"
#include "core/runtime/pass/inlined_checks.h"
#include "core/runtime/pass/instrumenter.h"
#include "core/runtime/pass/units.h"

#include <cstdlib>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>

namespace {

struct Pass : llvm::PassInfoMixin<Pass> {
    static llvm::PreservedAnalyses run(llvm::Module& module,
                                       llvm::ModuleAnalysisManager& analyses) {
        using namespace strideview::runtime;
        // A plugin of this kind can take no options.
        const bool deviceSide = std::getenv("STRIDEVIEW_DEVICE_SIDE") != nullptr;
        const std::string side = deviceSide ? "device" : "host";
        if (deviceSide && !joinDeviceUnits(module)) {
            return llvm::PreservedAnalyses::none();
        }
        auto& functionAnalyses =
            analyses.getResult<llvm::FunctionAnalysisManagerModuleProxy>(module).getManager();
        const std::vector<llvm::Function*> optimised =
            deviceSide ? instrumentDevice(module, functionAnalyses) : instrumentHost(module);
        deviceSide ? exportManagedVariables(module) : joinHostUnit(module);
        // After a refusal, the code generator would only add errors of its own.
        if (!module.getContext().getDiagHandlerPtr()->HasErrors &&
            inlineChecks(module, side + "_checks.bc", optimised)) {
            // Code that the passes have broken would misbehave, and the user would get the blame.
            if (llvm::verifyModule(module, &llvm::errs())) {
                llvm::report_fatal_error("Strideview's compiler pass has made invalid code", false);
            }
            writeObjectFile(module, optimised, deviceSide,
                            deviceSide ? "device.o" : hostObjectName());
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
