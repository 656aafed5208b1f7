#include "core/runtime/pass/code_generation.h"

#include "core/runtime/pass/instrumenter.h"

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

// Neither list has a pass that inlines or drops a call, so the stack shows the user's calls as they
// are written. The host's splits no variable, because the recorder reads them, and moves no load
// out of a loop, because programs that nvcc builds get away with polling a plain variable.
constexpr StringLiteral devicePasses =
    "sroa<preserve-cfg>,early-cse,simplifycfg,loop-mssa(loop-rotate,licm),instsimplify,simplifycfg";
constexpr StringLiteral hostPasses = "early-cse,simplifycfg,loop(loop-rotate)";

/// The programs that Strideview runs have mistakes in them, so the optimiser must not assume that
/// sums never overflow, that pointers are valid or that loops end.
void dropAssumptions(Function& function) {
    function.removeFnAttr(Attribute::OptimizeNone);
    function.removeFnAttr(Attribute::MustProgress);
    function.addFnAttr(Attribute::NullPointerIsValid);
    AttributeMask promises;
    promises.addAttribute(Attribute::NoUndef).addAttribute(Attribute::NonNull);
    promises.addAttribute(Attribute::Dereferenceable).addAttribute(Attribute::NoAlias);
    for (Argument& parameter : function.args()) {
        parameter.removeAttrs(promises);
    }
    for (Instruction& instruction : instructions(function)) {
        instruction.dropPoisonGeneratingFlags();
        instruction.setMetadata(LLVMContext::MD_loop, nullptr);
    }
}

/// Lets device code use this processor's fused multiply-add and bit instructions.
void useHostInstructions(Function& function) {
    static const std::string added = [] {
        const StringMap<bool> present = sys::getHostCPUFeatures();
        std::string features;
        for (const StringRef name : {"fma", "popcnt", "lzcnt", "bmi", "bmi2"}) {
            features += present.lookup(name) ? (",+" + name).str() : "";
        }
        return features;
    }();
    function.addFnAttr("target-features",
                       function.getFnAttribute("target-features").getValueAsString().str() + added);
    function.addFnAttr("prefer-vector-width", "128");
}

std::unique_ptr<TargetMachine> machineFor(const Module& module, bool optimises) {
    std::string problem;
    const Target* target = TargetRegistry::lookupTarget(module.getTargetTriple(), problem);
    TargetOptions options;
    options.UseInitArray = true;
    options.TrapUnreachable = true;
    options.DebuggerTuning = DebuggerKind::GDB;
    return std::unique_ptr<TargetMachine>(target->createTargetMachine(
        module.getTargetTriple(), "", "", options, Reloc::PIC_, std::nullopt,
        optimises ? CodeGenOptLevel::Less : CodeGenOptLevel::None));
}

void optimise(ArrayRef<Function*> functions, StringRef pipeline, TargetMachine& machine) {
    LoopAnalysisManager loopAnalyses;
    FunctionAnalysisManager functionAnalyses;
    CGSCCAnalysisManager callAnalyses;
    ModuleAnalysisManager moduleAnalyses;
    PassBuilder builder(&machine);
    builder.registerModuleAnalyses(moduleAnalyses);
    builder.registerFunctionAnalyses(functionAnalyses);
    builder.registerLoopAnalyses(loopAnalyses);
    builder.crossRegisterProxies(loopAnalyses, functionAnalyses, callAnalyses, moduleAnalyses);
    FunctionPassManager passes;
    cantFail(builder.parsePassPipeline(passes, pipeline));
    for (Function* function : functions) {
        passes.run(*function, functionAnalyses);
        // Two calls that the code generator merged into one would have no line.
        for (Instruction& instruction : instructions(*function)) {
            if (auto* call = dyn_cast<CallBase>(&instruction)) {
                call->setCannotMerge();
            }
        }
    }
}

} // namespace

void writeObjectFile(Module& module, ArrayRef<Function*> optimised, bool deviceSide,
                     StringRef path) {
    for (Function* function : optimised) {
        dropAssumptions(*function);
    }
    for (Function& function : module) {
        if (deviceSide && function.getName().starts_with(devicePrefix)) {
            useHostInstructions(function);
        }
    }
    // The good register allocator works on every function or none, and takes too long on a huge
    // one.
    constexpr unsigned mostInstructions = 25'000;
    const bool hasHugeFunction = any_of(module, [](const Function& function) {
        return function.getInstructionCount() > mostInstructions;
    });
    const std::unique_ptr<TargetMachine> machine =
        machineFor(module, !optimised.empty() && !hasHugeFunction);
    optimise(optimised, deviceSide ? devicePasses : hostPasses, *machine);

    std::error_code error;
    raw_fd_ostream file(path, error);
    if (!error) {
        legacy::PassManager generator;
        generator.add(createTargetTransformInfoWrapperPass(machine->getTargetIRAnalysis()));
        machine->addPassesToEmitFile(generator, file, nullptr, CodeGenFileType::ObjectFile);
        generator.run(module);
        file.close();
        error = file.error();
        file.clear_error();
    }
    if (error) {
        module.getContext().emitError("unable to write " + path + ": " + error.message());
    }
}

} // namespace strideview::runtime
