// A shuffle from a lane that takes no part gives an undefined value. Most reductions fetch such
// values and then drop them, so each value that may come from a shuffle gets a companion, its
// origin. That is the site of the shuffle if the value is undefined, and otherwise null.

#include "core/runtime/pass/device_rules.h"
#include "core/runtime/pass/device_variables.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

StringRef calleeOf(const Value& value) {
    const auto* call = dyn_cast<CallInst>(&value);
    return call != nullptr ? call->getCalledOperand()->getName() : "";
}

bool isOffering(const Value& value) {
    return calleeOf(value).contains("__sv_offering");
}

bool isShuffled(const Value& value) {
    return calleeOf(value).contains("__sv_shuffled");
}

/// Whether the instruction computes a number from its operands.
bool carriesOrigin(const Instruction& instruction) {
    return !instruction.getType()->isVoidTy() && !instruction.getType()->isPointerTy() &&
           !isa<LoadInst, CmpInst>(instruction) && !instruction.isTerminator() &&
           !calleeOf(instruction).starts_with("__sv_");
}

class Origins {
public:
    Origins(Instrumenter& tools, Value* context, const DeviceVariables& variables)
        : m_tools(tools), m_context(context), m_variables(variables) {}

    void follow(Function& function, SmallVector<Instruction*> waiting) {
        SmallPtrSet<Instruction*, 32> reached(waiting.begin(), waiting.end());
        while (!waiting.empty()) {
            for (User* user : waiting.pop_back_val()->users()) {
                if (auto* next = cast<Instruction>(user);
                    carriesOrigin(*next) && reached.insert(next).second) {
                    waiting.push_back(next);
                }
            }
        }
        std::vector<Instruction*> inOrder;
        for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
            append_range(inOrder, make_pointer_range(*block));
        }
        for (Instruction* instruction : inOrder) {
            if (reached.contains(instruction)) {
                Value* origin = makeOrigin(*instruction);
                m_origins[instruction] = origin;
            } else {
                addUse(*instruction);
            }
        }
        for (PHINode* phi : m_phis) {
            for (unsigned way = 0; way < phi->getNumIncomingValues(); ++way) {
                cast<PHINode>(m_origins[phi])
                    ->addIncoming(originOf(phi->getIncomingValue(way)), phi->getIncomingBlock(way));
            }
        }
    }

private:
    [[nodiscard]] Value* originOf(Value* value) const {
        Value* origin = m_origins.lookup(value);
        return origin != nullptr ? origin : ConstantPointerNull::get(m_tools.pointerType);
    }

    /// The first origin among the operands that is not null. Returns null if none can have one.
    Value* anyOrigin(IRBuilder<>& builder, Instruction& instruction) const {
        Value* any = nullptr;
        for (Value* operand : instruction.operands()) {
            if (Value* origin = m_origins.lookup(operand)) {
                any = any == nullptr ? origin
                                     : builder.CreateSelect(builder.CreateIsNull(any), origin, any);
            }
        }
        return any;
    }

    Value* makeOrigin(Instruction& instruction) {
        IRBuilder<> builder(&instruction);
        if (isShuffled(instruction)) {
            return m_tools.call(builder, "__sv_inlined_receive", m_tools.pointerType,
                                {m_context, instruction.getOperand(1), m_tools.site(instruction)});
        }
        if (auto* phi = dyn_cast<PHINode>(&instruction)) {
            m_phis.push_back(phi);
            return builder.CreatePHI(m_tools.pointerType, phi->getNumIncomingValues());
        }
        if (auto* choice = dyn_cast<SelectInst>(&instruction);
            choice != nullptr && !choice->getCondition()->getType()->isVectorTy()) {
            return builder.CreateSelect(choice->getCondition(), originOf(choice->getTrueValue()),
                                        originOf(choice->getFalseValue()));
        }
        Value* any = anyOrigin(builder, instruction);
        Value* none = ConstantPointerNull::get(m_tools.pointerType);
        if (any != nullptr && (instruction.getOpcode() == Instruction::Mul ||
                               instruction.getOpcode() == Instruction::FMul ||
                               instruction.getOpcode() == Instruction::And)) {
            // Programs drop a value without a branch by multiplying it by 0 or masking it.
            for (Value* factor : instruction.operands()) {
                if (!m_origins.contains(factor) && !factor->getType()->isVectorTy()) {
                    Value* zero = Constant::getNullValue(factor->getType());
                    any = builder.CreateSelect(factor->getType()->isIntegerTy()
                                                   ? builder.CreateICmpEQ(factor, zero)
                                                   : builder.CreateFCmpOEQ(factor, zero),
                                               none, any);
                }
            }
        }
        return any != nullptr ? any : none;
    }

    /// Whether the instruction keeps a value for good, whichever lane runs it (true), or only in
    /// the first lane. Other lanes often return or share what is never looked at.
    [[nodiscard]] std::optional<bool> keepsInEveryLane(Instruction& instruction) const {
        if (isa<ReturnInst>(instruction)) {
            return false;
        }
        auto* store = dyn_cast<StoreInst>(&instruction);
        if (store == nullptr) {
            return std::nullopt;
        }
        const StringRef hook = calleeOf(*store->getPointerOperand());
        if (hook == "__sv_device_atomic") {
            return true;
        }
        if (!hook.starts_with("__sv_inlined_store") && hook != "__sv_device_store") {
            return std::nullopt;
        }
        const Value* base = cast<CallInst>(store->getPointerOperand())->getArgOperand(1);
        return isa<Argument>(base) ? isKernel(*instruction.getFunction())
                                   : isa<GlobalVariable>(base) && !m_variables.isShared(base);
    }

    void addUse(Instruction& instruction) {
        IRBuilder<> builder(&instruction);
        const std::optional<bool> everyLane = keepsInEveryLane(instruction);
        Value* origin =
            everyLane || isOffering(instruction) ? anyOrigin(builder, instruction) : nullptr;
        if (origin != nullptr && everyLane) {
            m_tools.call(builder, "__sv_inlined_keep", m_tools.voidType,
                         {origin, m_tools.word(*everyLane ? 0 : 1)});
        } else if (origin != nullptr) {
            m_tools.call(builder, "__sv_inlined_offer", m_tools.voidType, {m_context, origin});
        }
    }

    Instrumenter& m_tools;
    Value* m_context;
    const DeviceVariables& m_variables;
    DenseMap<Value*, Value*> m_origins;
    std::vector<PHINode*> m_phis;
};

} // namespace

void followAbsentLanes(Instrumenter& tools, Function& function, Value* context,
                       const DeviceVariables& variables) {
    SmallVector<Instruction*> shuffles;
    for (Instruction& instruction : instructions(function)) {
        if (isShuffled(instruction)) {
            shuffles.push_back(&instruction);
        }
    }
    if (!shuffles.empty()) {
        Origins(tools, context, variables).follow(function, std::move(shuffles));
    }
}

void removeShuffleMarkers(Function& function) {
    for (Instruction& instruction : make_early_inc_range(instructions(function))) {
        if (isShuffled(instruction)) {
            instruction.replaceAllUsesWith(instruction.getOperand(0));
        }
        if (isShuffled(instruction) || isOffering(instruction)) {
            instruction.eraseFromParent();
        }
    }
}

} // namespace strideview::runtime
