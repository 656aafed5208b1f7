// A thread that returns early and one that goes round a barrier both end without reaching it. Only
// the shape of the source tells them apart, which clang keeps in the names of its blocks.

#include "core/runtime/pass/device_rules.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

/// Whether the instruction is a barrier, or calls a function that has one of its own.
bool waitsAtBarrier(const Instruction& instruction, bool looksInside) {
    const auto* call = dyn_cast<CallBase>(&instruction);
    const Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
    return callee != nullptr &&
           (callee->getName() == "__sv_barrier" ||
            (looksInside && any_of(instructions(*callee), [](const Instruction& inner) {
                 return waitsAtBarrier(inner, false);
             })));
}

bool isArmOfIf(const BasicBlock& block) {
    return block.getName().starts_with("if.then") || block.getName().starts_with("if.else");
}

/// Whether the block is an arm of an if that goes straight to the end of the function.
bool returns(const BasicBlock& block) {
    const BasicBlock* next = block.getSingleSuccessor();
    return isArmOfIf(block) && next != nullptr && isa<ReturnInst>(next->getFirstNonPHIOrDbg());
}

/// The blocks to which threads go instead of into an if or a loop that has a barrier in it.
SmallSetVector<BasicBlock*, 8> waysRound(Function& function) {
    SmallSetVector<BasicBlock*, 8> ways;
    std::optional<DominatorTree> dominators;
    for (Instruction& instruction : instructions(function)) {
        if (!waitsAtBarrier(instruction, true)) {
            continue;
        }
        const DominatorTree& tree = dominators ? *dominators : dominators.emplace(function);
        for (const DomTreeNode* node = tree.getNode(instruction.getParent()); node != nullptr;
             node = node->getIDom()) {
            BasicBlock* body = node->getBlock();
            if (!isArmOfIf(*body) && !body->getName().starts_with("for.body") &&
                !body->getName().starts_with("while.body")) {
                continue;
            }
            for (BasicBlock* test : predecessors(body)) {
                for (BasicBlock* other : successors(test)) {
                    // The second half of an || is no way round.
                    if (other != body && !returns(*other) &&
                        !other->getName().starts_with("lor.") &&
                        !other->getName().starts_with("land.")) {
                        ways.insert(other);
                    }
                }
            }
        }
    }
    return ways;
}

} // namespace

void countSkippedBarriers(Instrumenter& tools, Function& function, Value* context) {
    for (BasicBlock* way : waysRound(function)) {
        // A return may jump to the same block, but never from a test.
        for (BasicBlock* test : to_vector(predecessors(way))) {
            if (const auto* branch = dyn_cast<BranchInst>(test->getTerminator());
                branch != nullptr && branch->isConditional()) {
                BasicBlock* edge = SplitBlockPredecessors(way, {test}, ".skipped");
                IRBuilder<> builder(edge->getTerminator());
                tools.call(builder, "__sv_inlined_skip_barrier", tools.voidType, {context});
            }
        }
    }
}

} // namespace strideview::runtime
