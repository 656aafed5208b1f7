// The device's side as a whole: its definitions get names of their own, and if the program is to be
// replayed, a traced copy of its functions goes into an object file beside the plain one.

#include "core/runtime/pass/code_generation.h"
#include "core/runtime/pass/debug_types.h"
#include "core/runtime/pass/declarations.h"
#include "core/runtime/pass/device_rules.h"
#include "core/runtime/pass/device_side.h"
#include "core/runtime/pass/device_variables.h"
#include "core/runtime/pass/nvcc_rules.h"
#include "core/runtime/pass/traced_function.h"

#include <cstdlib>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

/// Points the calls of library functions at the simulator's, and returns the functions with bodies.
std::vector<Function*> definedFunctions(Module& module) {
    std::vector<Function*> defined;
    for (Function& function : module) {
        if (function.hasAvailableExternallyLinkage()) {
            function.deleteBody();
        }
        if (!function.isDeclaration()) {
            defined.push_back(&function);
        } else if (is_contained({"printf", "malloc", "free", "clock", "__assert_fail"},
                                function.getName())) {
            function.setName("__sv_device_" + function.getName());
        } else if (const StringRef name = builtinNameOf(function);
                   name == "lane" || name == "shuffle_value") {
            function.setName("__sv_inlined_" + name.str());
        }
    }
    return defined;
}

/// Copies the functions. The copy refers to the variables of the original.
std::unique_ptr<Module> copyFunctions(const Module& module) {
    ValueToValueMapTy copied;
    std::unique_ptr<Module> copy = CloneModule(
        module, copied, [](const GlobalValue* value) { return !isa<GlobalVariable>(value); });
    for (GlobalVariable& global : make_early_inc_range(copy->globals())) {
        if (global.getName().starts_with("llvm.")) {
            global.eraseFromParent();
        }
    }
    for (GlobalAlias& alias : make_early_inc_range(copy->aliases())) {
        alias.replaceAllUsesWith(alias.getAliasee());
        alias.eraseFromParent();
    }
    return copy;
}

void writeTracedCode(Module& module, ArrayRef<std::string> sharedNames,
                     FunctionAnalysisManager& analyses) {
    Instrumenter tools(module);
    TracedTables tables(tools);
    for (const std::string& name : sharedNames) {
        tables.addSharedArray(*module.getNamedGlobal(name));
    }
    std::vector<std::pair<Function*, bool>> traced;
    for (Function& function : module) {
        if (!function.isDeclaration()) {
            traced.emplace_back(&function, isKernel(function));
        }
    }
    // A pointer to a function keeps the value that it has in memory, which is the plain function's.
    for (const auto& [function, kernel] : traced) {
        Function* plain =
            Function::Create(function->getFunctionType(), GlobalValue::ExternalLinkage,
                             devicePrefix + function->getName(), module);
        function->replaceUsesWithIf(plain, [](const Use& use) {
            const auto* call = dyn_cast<CallBase>(use.getUser());
            return call == nullptr || !call->isCallee(&use);
        });
        function->setName("traced." + function->getName());
        giveDeviceName(*function);
        tables.addFunction(plain, function);
    }
    for (const auto& [function, kernel] : traced) {
        removeShuffleMarkers(*function);
        traceFunction(tools, tables, *function, kernel);
    }
    addDeviceChecks(tools, to_vector(make_first_range(traced)), analyses, {.optimises = false});

    // This comes after the variables have been registered, and before any constructor of the
    // user's.
    Function* start = Function::Create(FunctionType::get(tools.voidType, false),
                                       GlobalValue::InternalLinkage, "strideview.replay", module);
    IRBuilder<> builder(BasicBlock::Create(module.getContext(), "", start));
    tools.call(builder, "__sv_replay_if_asked", tools.voidType, {tables.program()});
    builder.CreateRetVoid();
    appendToGlobalCtors(module, start, 2);

    StripDebugInfo(module);
    if (verifyModule(module, &errs())) {
        report_fatal_error("Strideview's compiler pass has made invalid traced code", false);
    }
    writeObjectFile(module, {}, true, "traced.o");
}

} // namespace

std::vector<Function*> instrumentDevice(Module& module, FunctionAnalysisManager& analyses) {
    const StringRef wanted = std::getenv("STRIDEVIEW_DEVICE_SIDE");
    Instrumenter tools(module);
    readAnnotations(module);
    NvccRefusals refusals(tools);
    undoLeniencies(tools, refusals);
    refusals.takeMarkers();
    findDeviceRefusals(module, refusals);
    foldWarpSize(module);
    DeviceVariables variables(tools);
    const std::vector<Function*> defined = definedFunctions(module);
    const std::unique_ptr<Module> traced =
        wanted.contains("replays") ? copyFunctions(module) : nullptr;
    keepOnlyLines(module);
    std::vector<Function*> optimised =
        addDeviceChecks(tools, defined, analyses,
                        {.countsCosts = wanted.contains("costs"), .variables = &variables});
    for (Function* function : defined) {
        giveDeviceName(*function);
    }
    for (GlobalAlias& alias : module.aliases()) {
        alias.setLinkage(GlobalValue::InternalLinkage);
    }
    variables.registerWith(defined);
    refusals.registerAll();
    if (traced && !module.getContext().getDiagHandlerPtr()->HasErrors) {
        std::vector<std::string> sharedNames;
        for (const GlobalVariable& global : module.globals()) {
            if (variables.isShared(&global)) {
                sharedNames.push_back(global.getName().str());
            }
        }
        writeTracedCode(*traced, sharedNames, analyses);
    }
    return optimised;
}

} // namespace strideview::runtime
