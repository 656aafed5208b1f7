// Host code is compiled without optimisation, which keeps builds quick and every variable where the
// recorder can read it. The exception is code that runs again and again, such as a CPU reference.

#include "core/runtime/pass/instrumenter.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

bool writtenByUser(const Function& function) {
    return isUserFile(function.getSubprogram()->getFilename());
}

bool hasLoop(const Function& function) {
    SmallVector<std::pair<const BasicBlock*, const BasicBlock*>> backEdges;
    FindFunctionBackedges(function, backEdges);
    return !backEdges.empty();
}

bool mayBeOptimised(const Function* function) {
    return function != nullptr && !function->isDeclaration() &&
           function->getSubprogram() != nullptr && !function->isVarArg() &&
           !function->getName().contains("__device_stub__") &&
           !function->callsFunctionThatReturnsTwice();
}

/// Whether it is a short library function such as a container's operator[], which only computes.
bool isAccessor(const Function* function, int depth = 0) {
    constexpr unsigned mostInstructions = 40;
    constexpr int mostDepth = 3;
    if (!mayBeOptimised(function) || writtenByUser(*function) || depth > mostDepth ||
        function->getInstructionCount() > mostInstructions || hasLoop(*function)) {
        return false;
    }
    return all_of(instructions(*function), [depth](const Instruction& instruction) {
        const auto* call = dyn_cast<CallBase>(&instruction);
        const Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
        return call == nullptr ||
               (callee != nullptr &&
                (callee->isIntrinsic() || callee->getName().starts_with("__sv_host_") ||
                 isAccessor(callee, depth + 1)));
    });
}

SmallVector<AllocaInst*> plainLocalsOf(Function& function) {
    SmallVector<AllocaInst*> locals;
    for (Instruction& instruction : function.getEntryBlock()) {
        if (auto* local = dyn_cast<AllocaInst>(&instruction);
            local != nullptr && local->isStaticAlloca() && isAllocaPromotable(local)) {
            locals.push_back(local);
        }
    }
    return locals;
}

/// Has a variable read from a copy, which can live in a register, while every store still reaches
/// its place on the stack.
void writeThrough(AllocaInst& variable, Instruction& start) {
    Type* type = variable.getAllocatedType();
    AllocaInst* copy = IRBuilder<>(&variable).CreateAlloca(type);
    for (User* user : to_vector(variable.users())) {
        if (auto* load = dyn_cast<LoadInst>(user)) {
            load->setOperand(0, copy);
        } else if (auto* store = dyn_cast<StoreInst>(user)) {
            store->setVolatile(true);
            IRBuilder<> builder(store->getNextNode());
            // The optimiser must learn no constants, or it would turn a division by zero or a shift
            // that is too wide into something else than the processor makes of it.
            Value* value = store->getValueOperand();
            builder.CreateStore(
                isa<Constant>(value) ? builder.CreateLoad(type, &variable, true) : value, copy);
        }
    }
    IRBuilder<> builder(&start);
    builder.CreateStore(builder.CreateLoad(type, &variable, true), copy);
}

class HostLoops {
public:
    explicit HostLoops(Instrumenter& tools) : m_tools(tools) {}

    std::vector<Function*> run() {
        // The user's own loops have the first claim on the budget.
        for (const bool byUser : {true, false}) {
            for (Function& function : m_tools.module) {
                if (mayBeOptimised(&function) && writtenByUser(function) == byUser &&
                    hasLoop(function)) {
                    choose(function, false, 0);
                }
            }
        }
        std::vector<Function*> functions;
        for (const auto& [function, whole] : m_chosen) {
            prepare(*function, whole);
            functions.push_back(function);
        }
        return functions;
    }

private:
    /// The calls in a function's loops, or all of them if a loop calls the function.
    static SmallVector<CallBase*> repeatedCalls(Function& function, bool whole) {
        const LoopInfo loops{DominatorTree(function)};
        SmallVector<CallBase*> calls;
        for (Instruction& instruction : instructions(function)) {
            if (auto* call = dyn_cast<CallBase>(&instruction);
                call != nullptr && (whole || loops.getLoopFor(call->getParent()) != nullptr)) {
                calls.push_back(call);
            }
        }
        return calls;
    }

    void choose(Function& function, bool calledInLoop, int depth) {
        constexpr int mostDepth = 3;
        const auto known = m_chosen.find(&function);
        if (known != m_chosen.end() ? known->second || !calledInLoop
                                    : function.getInstructionCount() > m_instructionsLeft) {
            return;
        }
        m_instructionsLeft -= known != m_chosen.end() ? 0 : function.getInstructionCount();
        m_chosen[&function] = calledInLoop;
        for (const CallBase* call : repeatedCalls(function, calledInLoop)) {
            if (Function* callee = call->getCalledFunction();
                depth < mostDepth && mayBeOptimised(callee) && writtenByUser(*callee)) {
                choose(*callee, true, depth + 1);
            }
        }
    }

    void prepare(Function& function, bool whole) {
        firstAfterLocals(function);
        if (writtenByUser(function)) {
            for (AllocaInst* variable : plainLocalsOf(function)) {
                writeThrough(*variable, *firstAfterLocals(function));
            }
        }
        for (SmallVector<CallBase*> calls = repeatedCalls(function, whole); !calls.empty();) {
            CallBase& call = *calls.pop_back_val();
            if (isAccessor(call.getCalledFunction())) {
                call.setDoesNotThrow(); // or inlining would turn its hooks into invokes
            }
            if (InlineFunctionInfo inlined;
                isAccessor(call.getCalledFunction()) &&
                InlineFunction(call, inlined, false, nullptr, false).isSuccess()) {
                append_range(calls, inlined.InlinedCallSites);
            } else {
                useInlinedCheck(call);
            }
        }
        DominatorTree dominators(function);
        PromoteMemToReg(plainLocalsOf(function), dominators);
    }

    void useInlinedCheck(CallBase& call) {
        const StringRef hook = call.getCalledOperand()->getName();
        const bool loads = hook == "__sv_host_load";
        if (!loads && hook != "__sv_host_store") {
            return;
        }
        // These are the fields `bytes` and `flags` of the Site in the HostSite.
        const Constant* site =
            cast<GlobalVariable>(call.getArgOperand(2))->getInitializer()->getAggregateElement(1U);
        const auto field = [site](unsigned index) {
            return cast<ConstantInt>(site->getAggregateElement(index))->getZExtValue();
        };
        SmallVector<Value*> arguments(call.args());
        arguments.push_back(m_tools.word(field(2)));
        const bool inLibrary = site->getAggregateElement(0U)->isNullValue();
        arguments.push_back(m_tools.word(loads ? field(4) & siteOpaque : inLibrary ? 1 : 0));
        IRBuilder<> builder(&call);
        call.replaceAllUsesWith(
            m_tools.call(builder, loads ? "__sv_inlined_host_load" : "__sv_inlined_host_store",
                         m_tools.pointerType, arguments));
        call.eraseFromParent();
    }

    Instrumenter& m_tools;
    /// Optimising takes time, so a large program has only this much of its host code optimised.
    unsigned m_instructionsLeft = 10'000;
    /// The functions, and for each whether all of it is repeated, and not only its loops.
    MapVector<Function*, bool> m_chosen;
};

} // namespace

std::vector<Function*> prepareHostLoops(Instrumenter& tools) {
    return HostLoops(tools).run();
}

} // namespace strideview::runtime
