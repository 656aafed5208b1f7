// Loading never-written bytes is no mistake until the value matters. Each value that may come from
// memory gets a companion, its taint, which reaches a hook when the value is stored, decides a
// branch, forms an address or leaves its function.

#include "core/runtime/pass/instrumenter.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

bool calls(const Value* value, StringRef prefix) {
    const auto* call = dyn_cast<CallInst>(value);
    return call != nullptr && call->getCalledOperand()->getName().starts_with(prefix);
}

bool checksLoad(const Value* value) {
    return calls(value, "__sv_inlined_load") || calls(value, "__sv_device_load");
}

/// Both kinds of hook take the address first, and the taint fifth.
bool checksStore(const Value* value) {
    return calls(value, "__sv_inlined_store") || calls(value, "__sv_device_store");
}

/// The hook that a load's address has come through.
CallInst* hookOf(Instruction& instruction) {
    auto* load = dyn_cast<LoadInst>(&instruction);
    auto* address =
        load != nullptr ? dyn_cast<ExtractValueInst>(load->getPointerOperand()) : nullptr;
    return address != nullptr && checksLoad(address->getAggregateOperand())
               ? cast<CallInst>(address->getAggregateOperand())
               : nullptr;
}

bool isHook(const Instruction& instruction) {
    return calls(&instruction, "__sv_device_") || checksLoad(&instruction) ||
           checksStore(&instruction) || calls(&instruction, "__sv_inlined_local");
}

/// Whether the instruction's result takes on the taint of its operands.
bool passesOn(const Instruction& instruction) {
    // Setting a bit-field loads its neighbours, and so does clearing with &= 0.
    const auto* mask = instruction.getOpcode() == Instruction::And
                           ? dyn_cast<Constant>(instruction.getOperand(1))
                           : nullptr;
    if (mask != nullptr && (mask->isNullValue() || instruction.getName().starts_with("bf.clear"))) {
        return false;
    }
    return !instruction.use_empty() && !isHook(instruction) &&
           !isa<LoadInst, AllocaInst>(instruction) && !instruction.isTerminator();
}

class Propagation {
public:
    Propagation(Instrumenter& tools, Function& function) : m_tools(tools), m_function(function) {}

    void run() {
        for (Instruction& instruction : instructions(m_function)) {
            if (hookOf(instruction) != nullptr) {
                spread(instruction, false);
            }
        }
        if (m_computed.empty()) {
            return;
        }
        std::vector<Instruction*> inOrder;
        for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&m_function)) {
            append_range(inOrder, make_pointer_range(*block));
        }
        for (Instruction* instruction : inOrder) {
            if (m_computed.contains(instruction)) {
                Value* taint = makeTaint(*instruction);
                m_taints[instruction] = taint;
            } else {
                addUses(*instruction);
            }
        }
        for (PHINode* phi : m_phis) {
            for (unsigned way = 0; way < phi->getNumIncomingValues(); ++way) {
                cast<PHINode>(m_taints[phi])
                    ->addIncoming(taintOf(phi->getIncomingValue(way)), phi->getIncomingBlock(way));
            }
        }
    }

private:
    void spread(Instruction& source, bool computed) {
        SmallVector<std::pair<Instruction*, bool>> waiting{{&source, computed}};
        while (!waiting.empty()) {
            const auto [instruction, changed] = waiting.pop_back_val();
            const auto [entry, isNew] = m_computed.try_emplace(instruction, changed);
            if (!isNew && (entry->second || !changed)) {
                continue;
            }
            entry->second = changed;
            for (User* user : instruction->users()) {
                if (auto& next = cast<Instruction>(*user); passesOn(next)) {
                    waiting.emplace_back(&next,
                                         changed || !isa<PHINode, SelectInst, CastInst>(next));
                }
            }
        }
    }

    Value* taintOf(Value* value) const {
        Value* taint = m_taints.lookup(value);
        return taint != nullptr ? taint : m_tools.word(0);
    }

    /// The first taint among the operands that is not 0. Returns null if none can have a taint.
    Value* anyTaint(IRBuilder<>& builder, iterator_range<Use*> operands) const {
        Value* any = nullptr;
        for (Value* operand : operands) {
            if (Value* taint = m_taints.lookup(operand); taint != nullptr && taint != any) {
                any = any == nullptr ? taint
                                     : builder.CreateSelect(builder.CreateIsNull(any), taint, any);
            }
        }
        return any;
    }

    Value* makeTaint(Instruction& instruction) {
        IRBuilder<> builder(&instruction);
        if (CallInst* hook = hookOf(instruction)) {
            return builder.CreateExtractValue(hook, 1);
        }
        if (auto* phi = dyn_cast<PHINode>(&instruction)) {
            m_phis.push_back(phi);
            return builder.CreatePHI(m_tools.wordType, phi->getNumIncomingValues());
        }
        if (auto* choice = dyn_cast<SelectInst>(&instruction);
            choice != nullptr && !m_taints.contains(choice->getCondition()) &&
            !choice->getCondition()->getType()->isVectorTy()) {
            return builder.CreateSelect(choice->getCondition(), taintOf(choice->getTrueValue()),
                                        taintOf(choice->getFalseValue()));
        }
        Value* any = anyTaint(builder, instruction.operands());
        return any != nullptr ? any : m_tools.word(0);
    }

    void addUses(Instruction& instruction) {
        IRBuilder<> builder(&instruction);
        auto* store = dyn_cast<StoreInst>(&instruction);
        if (store != nullptr && checksStore(store->getPointerOperand())) {
            Value* value = store->getValueOperand();
            auto& hook = cast<CallInst>(*store->getPointerOperand());
            builder.SetInsertPoint(&hook);
            hook.setArgOperand(4, m_computed.lookup(value)
                                      ? builder.CreateOr(taintOf(value), taintComputed)
                                      : taintOf(value));
            return;
        }
        if (!instruction.mayHaveSideEffects() && !instruction.isTerminator() &&
            !isa<LoadInst>(instruction)) {
            return;
        }
        const bool addressOnly = checksStore(&instruction);
        if (Value* any = anyTaint(builder, addressOnly ? make_range(instruction.op_begin(),
                                                                    instruction.op_begin() + 1)
                                                       : instruction.operands())) {
            m_tools.call(builder, "__sv_inlined_use", m_tools.voidType, {any});
        }
    }

    Instrumenter& m_tools;
    Function& m_function;
    /// The values that may have a taint, and whether arithmetic may have made them.
    DenseMap<Value*, bool> m_computed;
    DenseMap<Value*, Value*> m_taints;
    std::vector<PHINode*> m_phis;
};

} // namespace

void propagateTaint(Instrumenter& tools, Function& function) {
    Propagation(tools, function).run();
}

} // namespace strideview::runtime
