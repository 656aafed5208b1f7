// Hooks for what ends a kernel on a GPU although it is no stray access: a call through a pointer to
// no device function, a store into constant memory, and a recursion that overflows the stack.

#include "core/runtime/pass/declarations.h"
#include "core/runtime/pass/device_rules.h"
#include "core/runtime/pass/nvcc_rules.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

/// The table of a virtual call is checked when it is read.
bool isVirtual(const CallInst& call) {
    const auto* load = dyn_cast<LoadInst>(call.getCalledOperand());
    return load != nullptr && load->getPointerOperand()->getName().starts_with("vfn");
}

/// The variable that an instruction writes, if it is declared __constant__.
const GlobalVariable* constantWrittenBy(Instruction& instruction) {
    Value* address = nullptr;
    if (auto* store = dyn_cast<StoreInst>(&instruction)) {
        address = store->hasMetadata(refusedStore) ? nullptr : store->getPointerOperand();
    } else if (const std::optional<BulkCall> bulk = asBulkCall(instruction)) {
        address = bulk->to;
    } else if (const auto* call = dyn_cast<CallInst>(&instruction);
               call != nullptr && call->getCalledOperand()->getName() == "__sv_atomic") {
        address = call->getArgOperand(0);
    }
    const auto* global = address != nullptr ? dyn_cast<GlobalVariable>(baseOf(address)) : nullptr;
    return global != nullptr && declaredConstant(*global) ? global : nullptr;
}

/// Whether the instruction is one that an optimiser can neither drop nor move before a call.
bool staysInPlace(const Instruction& instruction) {
    if (const auto* call = dyn_cast<CallInst>(&instruction)) {
        return call->getCalledFunction() == instruction.getFunction() ||
               call->getCalledOperand()->getName() == "__sv_device_printf";
    }
    const auto* store = dyn_cast<StoreInst>(&instruction);
    return instruction.isVolatile() ||
           (store != nullptr &&
            !isa<AllocaInst>(baseOf(const_cast<Value*>(store->getPointerOperand()))));
}

/// A recursive call takes stack on a GPU only if nvcc cannot make a loop of it.
bool needsFrame(const CallInst& call) {
    const BasicBlock* block = call.getParent();
    return std::any_of(std::next(call.getIterator()), block->end(), staysInPlace) ||
           any_of(successors(block), [](const BasicBlock* next) {
               return any_of(depth_first(next),
                             [](const BasicBlock* later) { return any_of(*later, staysInPlace); });
           });
}

} // namespace

void watchKernelFaults(Instrumenter& tools, Function& function, Value* context) {
    for (Instruction& instruction : instructions(function)) {
        IRBuilder<> builder(&instruction);
        auto* call = dyn_cast<CallInst>(&instruction);
        if (const GlobalVariable* constant = constantWrittenBy(instruction)) {
            tools.call(builder, "__sv_write_constant", tools.voidType,
                       {tools.site(instruction), tools.text(plainNameOf(*constant))});
        } else if (call != nullptr && call->isIndirectCall() && !isVirtual(*call)) {
            tools.call(builder, "__sv_check_callee", tools.voidType,
                       {tools.site(instruction), call->getCalledOperand()});
        } else if (call != nullptr && call->getCalledFunction() == &function && needsFrame(*call)) {
            tools.call(builder, "__sv_inlined_recurse", tools.voidType,
                       {context, tools.site(instruction)});
            builder.SetInsertPoint(call->getNextNode());
            tools.call(builder, "__sv_inlined_recursed", tools.voidType, {context});
        }
    }
}

} // namespace strideview::runtime
