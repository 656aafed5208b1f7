#include "core/runtime/pass/loop_rounds.h"

#include "core/runtime/pass/instrumenter.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/DebugInfoMetadata.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

/// Code that ends in a break or a return never goes round again, so LLVM does not count it as part
/// of its loop. In the source it is, and only its place there tells.
bool standsWithin(const BasicBlock& block, const Loop& loop) {
    const Loop::LocRange range = loop.getLocRange();
    const auto placed = find_if(block, [](const Instruction& instruction) {
        return instruction.getDebugLoc() && instruction.getDebugLoc().getLine() != 0;
    });
    if (!range.getStart() || !range.getEnd() || placed == block.end()) {
        return false;
    }
    const DILocation* location = placed->getDebugLoc().get();
    while (location != nullptr && location->getInlinedAt() != range.getStart().getInlinedAt()) {
        location = location->getInlinedAt();
    }
    const auto positionOf = [](const DILocation* at) {
        return std::pair(at->getLine(), at->getColumn());
    };
    return location != nullptr && positionOf(range.getStart().get()) < positionOf(location) &&
           positionOf(location) < positionOf(range.getEnd().get());
}

} // namespace

const Loop* LoopRounds::loopAround(const BasicBlock& block, const Loop* candidate) const {
    while (candidate != nullptr && !candidate->contains(&block) &&
           !standsWithin(block, *candidate)) {
        candidate = m_aroundLoop.lookup(candidate);
    }
    return candidate;
}

LoopRounds::LoopRounds(Function& function, Value* outermost, RoundMaker make)
    : m_dominators(function), m_loops(m_dominators), m_outermost(outermost) {
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
        const DomTreeNode* dominator = m_dominators.getNode(block)->getIDom();
        const Loop* around = loopAround(
            *block, dominator != nullptr ? m_aroundBlock.lookup(dominator->getBlock()) : nullptr);
        m_aroundBlock[block] = around;
        if (!m_loops.isLoopHeader(block)) {
            continue;
        }
        Value* outer = of(*block);
        const Loop* loop = m_loops.getLoopFor(block);
        m_aroundLoop[loop] = around;
        m_aroundBlock[block] = loop;

        IRBuilder<> builder(block, block->begin());
        builder.SetCurrentDebugLocation({});
        PHINode* round = builder.CreatePHI(builder.getInt64Ty(), pred_size(block));
        builder.SetInsertPoint(block->getFirstInsertionPt());
        builder.SetCurrentDebugLocation({});
        Value* next = builder.CreateAdd(round, builder.getInt64(1));
        for (BasicBlock* before : predecessors(block)) {
            round->addIncoming(loop->contains(before) ? next : builder.getInt64(0), before);
        }
        m_values[loop] = make(builder, *loop, outer, round);
    }
}

Value* LoopRounds::of(const BasicBlock& block) const {
    const Loop* loop = m_aroundBlock.lookup(&block);
    return loop != nullptr ? m_values.lookup(loop) : m_outermost;
}

} // namespace strideview::runtime
