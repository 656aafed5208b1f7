// Turns a kernel into a loop over its threads, which wait without a stack:
//
//     dispatch:  go to the running thread's resume point, or to the start
//     ...
//     barrier:   save the thread's values in its frame, and hand over to the next thread
//     resume:    load the values that are needed from here on
//
// Switching between hundreds of stacks at each barrier would miss the caches every time. The waits
// in a device function still do that, and so do those of a kernel with large local arrays.

#include "core/runtime/pass/device_variables.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

/// "barrier" or "warp_sync" for a call that waits, and otherwise nothing.
StringRef waitKindOf(const Instruction& instruction) {
    const auto* call = dyn_cast<CallInst>(&instruction);
    StringRef name = call != nullptr ? call->getCalledOperand()->getName() : "";
    return name.consume_front("__sv_") && (name == "barrier" || name == "warp_sync") ? name : "";
}

/// The blocks at whose start a value is still needed.
SmallPtrSet<const BasicBlock*, 16> blocksNeeding(const Instruction& value) {
    SmallPtrSet<const BasicBlock*, 16> needing;
    SmallVector<const BasicBlock*> waiting;
    for (const Use& use : value.uses()) {
        const auto* phi = dyn_cast<PHINode>(use.getUser());
        waiting.push_back(phi != nullptr ? phi->getIncomingBlock(use)
                                         : cast<Instruction>(use.getUser())->getParent());
    }
    while (!waiting.empty()) {
        const BasicBlock* block = waiting.pop_back_val();
        if (block != value.getParent() && needing.insert(block).second) {
            append_range(waiting, predecessors(block));
        }
    }
    return needing;
}

class ResumableKernel {
public:
    ResumableKernel(Instrumenter& tools, Function& kernel, Instruction& context)
        : m_tools(tools), m_kernel(kernel), m_context(context) {}

    /// Returns the dispatching instruction, or null if the frame would be too large.
    Instruction* make(FunctionAnalysisManager& analyses) {
        copyParameters();
        analyses.invalidate(m_kernel, PreservedAnalyses::none());
        SROAPass(SROAOptions::PreserveCFG).run(m_kernel, analyses);
        analyses.invalidate(m_kernel, PreservedAnalyses::none());
        if (Instruction* first = firstAfterLocals(m_kernel); first != &m_context) {
            m_context.moveBefore(first);
        }
        m_start = m_context.getParent()->splitBasicBlock(m_context.getNextNode());
        splitAtWaits();
        if (!layOutFrame()) {
            return nullptr;
        }
        SwitchInst* dispatch = addDispatch();
        SmallVector<AllocaInst*> copies;
        for (const KeptValue& kept : m_values) {
            copies.push_back(keep(kept));
        }
        addHandOvers(*dispatch);
        DominatorTree dominators(m_kernel);
        PromoteMemToReg(copies, dominators);
        return dispatch;
    }

private:
    struct Wait {
        /// It is the last instruction before its block's jump to `resume`.
        CallInst* call;
        BasicBlock* resume;
    };

    struct KeptValue {
        Instruction* value;
        std::uint64_t offset = 0;
        /// The waits after which it is needed.
        SmallVector<Wait> waits{};
        /// It changes in a loop without a wait, so it is saved at the waits and not where it is
        /// made.
        bool savedAtWaits = false;
    };

    /// The threads that one call of the kernel runs must not share a struct that is passed by
    /// value.
    void copyParameters() {
        for (Argument& parameter : m_kernel.args()) {
            if (Type* type = parameter.getParamByValType()) {
                AllocaInst* copy =
                    IRBuilder<>(&m_kernel.getEntryBlock().front()).CreateAlloca(type);
                copy->setAlignment(
                    std::max(copy->getAlign(), parameter.getParamAlign().valueOrOne()));
                parameter.replaceAllUsesWith(copy);
                IRBuilder<>(m_context.getNextNode())
                    .CreateMemCpy(copy, Align(), &parameter, Align(), m_tools.sizeOf(type));
            }
        }
    }

    void splitAtWaits() {
        for (Instruction* instruction : to_vector(make_pointer_range(instructions(m_kernel)))) {
            if (const StringRef kind = waitKindOf(*instruction); !kind.empty()) {
                m_waits.push_back(
                    {cast<CallInst>(instruction),
                     instruction->getParent()->splitBasicBlock(instruction->getNextNode())});
            }
        }
    }

    std::uint64_t reserve(std::uint64_t bytes, Align alignment) {
        m_frameAlignment = std::max(m_frameAlignment, alignment);
        const std::uint64_t offset = alignTo(m_frameBytes, alignment);
        m_frameBytes = offset + bytes;
        return offset;
    }

    bool layOutFrame() {
        if (m_waits.empty()) {
            return true;
        }
        const LoopInfo loops{DominatorTree(m_kernel)};
        const DataLayout& layout = m_tools.module.getDataLayout();
        for (Instruction& instruction : instructions(m_kernel)) {
            if (auto* local = dyn_cast<AllocaInst>(&instruction)) {
                if (!local->isStaticAlloca()) {
                    return false;
                }
                m_locals.emplace_back(
                    local, reserve(*local->getAllocationSize(layout), local->getAlign()));
                continue;
            }
            const auto needing = blocksNeeding(instruction);
            KeptValue kept{&instruction};
            const Loop* loop = loops.getLoopFor(instruction.getParent());
            for (const Wait& wait : m_waits) {
                if (needing.contains(wait.resume) && wait.call != &instruction) {
                    kept.waits.push_back(wait);
                    kept.savedAtWaits =
                        kept.savedAtWaits || (loop != nullptr && !loop->contains(wait.resume));
                }
            }
            if (!kept.waits.empty() && &instruction != &m_context) {
                Type* type = instruction.getType();
                kept.offset = reserve(m_tools.sizeOf(type), layout.getABITypeAlign(type));
                m_values.push_back(std::move(kept));
            }
        }
        m_frameBytes = alignTo(m_frameBytes, m_frameAlignment);
        return m_frameBytes <= mostFrameBytes;
    }

    Value* inFrame(IRBuilder<>& builder, std::uint64_t offset) const {
        return builder.CreateConstGEP1_64(builder.getInt8Ty(), m_frame, offset);
    }

    SwitchInst* addDispatch() {
        BasicBlock* block =
            BasicBlock::Create(m_kernel.getContext(), "dispatch", &m_kernel, m_start);
        m_kernel.getEntryBlock().getTerminator()->setSuccessor(0, block);
        IRBuilder<> builder(block);
        m_frame = m_tools.call(builder, "__sv_inlined_frame", m_tools.pointerType,
                               {&m_context, m_tools.word(m_frameBytes)});
        for (const auto& [local, offset] : m_locals) {
            local->replaceAllUsesWith(inFrame(builder, offset));
            local->eraseFromParent();
        }
        Value* point = builder.getInt32(0);
        if (!m_waits.empty()) {
            point =
                m_tools.call(builder, "__sv_inlined_resume_point", point->getType(), {&m_context});
        }
        // The result of a wait is read after it, so that is where the value is made from now on.
        for (const Wait& wait : m_waits) {
            IRBuilder<> resumed(&wait.resume->front());
            Instruction* result =
                m_tools.call(resumed, ("__sv_inlined_" + waitKindOf(*wait.call) + "_result").str(),
                             wait.call->getType(), {&m_context});
            wait.call->replaceAllUsesWith(result);
            for (KeptValue& kept : m_values) {
                kept.value = kept.value == wait.call ? result : kept.value;
            }
        }
        return builder.CreateSwitch(point, m_start);
    }

    /// Sends a value through a variable, which each of its resume points fills from the frame.
    AllocaInst* keep(const KeptValue& kept) {
        Type* type = kept.value->getType();
        AllocaInst* copy = DemoteRegToStack(*kept.value);
        if (!kept.savedAtWaits) {
            IRBuilder<> builder(cast<Instruction>(*kept.value->user_begin()));
            builder.CreateStore(kept.value, inFrame(builder, kept.offset));
        }
        for (const Wait& wait : kept.waits) {
            if (IRBuilder<> builder(wait.call); kept.savedAtWaits) {
                builder.CreateStore(builder.CreateLoad(type, copy), inFrame(builder, kept.offset));
            }
            IRBuilder<> builder(&wait.resume->front());
            builder.CreateStore(builder.CreateLoad(type, inFrame(builder, kept.offset)), copy);
        }
        return copy;
    }

    void addHandOvers(SwitchInst& dispatch) {
        SmallVector<Instruction*> returns;
        for (BasicBlock& block : m_kernel) {
            if (isa<ReturnInst>(block.getTerminator())) {
                returns.push_back(block.getTerminator());
            }
        }
        BasicBlock* exit = BasicBlock::Create(m_kernel.getContext(), "exit", &m_kernel);
        IRBuilder<>(exit).CreateRetVoid();
        const auto handOverAt = [&](Instruction* terminator, std::uint32_t resumePoint) {
            IRBuilder<> builder(terminator);
            Value* handed = m_tools.call(builder, "__sv_inlined_hand_over", builder.getInt32Ty(),
                                         {&m_context, builder.getInt32(resumePoint)});
            builder.CreateCondBr(builder.CreateIsNotNull(handed), dispatch.getParent(), exit);
            terminator->eraseFromParent();
        };
        for (Instruction* end : returns) {
            handOverAt(end, 0);
        }
        std::uint32_t resumePoint = 0;
        for (const Wait& wait : m_waits) {
            IRBuilder<> builder(wait.call);
            SmallVector<Value*> arguments{&m_context};
            append_range(arguments, wait.call->args());
            m_tools.call(builder, ("__sv_inlined_" + waitKindOf(*wait.call) + "_arrive").str(),
                         m_tools.voidType, arguments);
            dispatch.addCase(builder.getInt32(++resumePoint), wait.resume);
            handOverAt(wait.call->getParent()->getTerminator(), resumePoint);
            wait.call->eraseFromParent();
        }
    }

    Instrumenter& m_tools;
    Function& m_kernel;
    Instruction& m_context;
    BasicBlock* m_start = nullptr;
    SmallVector<Wait> m_waits;

    /// The local variables that live in the frame, with their offsets there.
    SmallVector<std::pair<AllocaInst*, std::uint64_t>> m_locals;
    std::vector<KeptValue> m_values;
    std::uint64_t m_frameBytes = 0;
    Align m_frameAlignment;
    Value* m_frame = nullptr;
};

} // namespace

Instruction* makeResumable(Instrumenter& tools, Function& function, Instruction& context,
                           FunctionAnalysisManager& analyses) {
    Instruction* dispatch =
        isKernel(function) ? ResumableKernel(tools, function, context).make(analyses) : nullptr;
    return dispatch != nullptr ? dispatch : context.getNextNode();
}

} // namespace strideview::runtime
