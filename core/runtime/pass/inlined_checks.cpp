#include "core/runtime/pass/inlined_checks.h"

#include "core/runtime/pass/instrumenter.h"

#include <dlfcn.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

constexpr StringLiteral inlinedPrefix = "__sv_inlined_";

std::string besidePlugin(StringRef name) {
    Dl_info plugin{};
    dladdr(reinterpret_cast<void*>(&besidePlugin), &plugin);
    return (sys::path::parent_path(plugin.dli_fname) + "/" + name).str();
}

struct CheckCall {
    CallBase* call;
    /// Whether it checks a load or a store, which takes far more code than the others.
    bool large;
    unsigned loopDepth;
};

std::vector<CheckCall> checkCallsIn(ArrayRef<Function*> functions) {
    std::vector<CheckCall> calls;
    for (Function* function : functions) {
        // Inlining splits the entry block, and variables that fell behind the split would be
        // allocated at run time.
        firstAfterLocals(*function);
        const LoopInfo loops{DominatorTree(*function)};
        for (Instruction& instruction : instructions(*function)) {
            auto* call = dyn_cast<CallBase>(&instruction);
            if (const StringRef name = call != nullptr ? call->getCalledOperand()->getName() : "";
                name.starts_with(inlinedPrefix)) {
                calls.push_back({call, name.contains("_load") || name.contains("_store"),
                                 loops.getLoopDepth(call->getParent())});
            }
        }
    }
    return calls;
}

} // namespace

bool inlineChecks(Module& module, StringRef bitcodeName, ArrayRef<Function*> functions) {
    SMDiagnostic problem;
    const std::string path = besidePlugin(bitcodeName);
    std::unique_ptr<Module> checks = getLazyIRFileModule(path, problem, module.getContext());
    if (!checks || Linker::linkModules(module, std::move(checks), Linker::LinkOnlyNeeded)) {
        module.getContext().emitError("unable to load plugin " + path + ": " +
                                      problem.getMessage());
        return false;
    }
    // Each costs the build a few milliseconds, and more the more there are in one function. The
    // deepest loops come first, and the other checks call the same code in the simulator's library.
    constexpr std::size_t mostInModule = 60;
    constexpr std::size_t mostInFunction = 20;
    std::vector<CheckCall> calls = checkCallsIn(functions);
    stable_sort(calls, [](const CheckCall& first, const CheckCall& second) {
        return first.loopDepth > second.loopDepth;
    });
    std::vector<CallBase*> chosen;
    std::size_t inModule = 0;
    DenseMap<const Function*, std::size_t> inFunction;
    for (const CheckCall& check : calls) {
        if (!check.large || (++inFunction[check.call->getFunction()] <= mostInFunction &&
                             ++inModule <= mostInModule)) {
            chosen.push_back(check.call);
        }
    }
    // From the last to the first, so that each split of a long block moves few instructions.
    for (CallBase* call : reverse(chosen)) {
        InlineFunctionInfo inlined;
        InlineFunction(*call, inlined, false, nullptr, false);
    }
    for (Function& function : module) {
        if (function.getName().starts_with(inlinedPrefix)) {
            function.deleteBody();
        }
    }
    return true;
}

} // namespace strideview::runtime
