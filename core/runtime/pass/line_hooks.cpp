// The hook for lines is a test of one flag. Through it, observers follow a thread line by line, and
// a worker is stopped in the middle of a loop.

#include "core/runtime/pass/instrumenter.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>

namespace strideview::runtime {

using namespace llvm;

namespace {

/// A file and a line in it. The line is 0 where it is not known.
using SourceLine = std::pair<const DIFile*, unsigned>;

SourceLine lineOf(const Instruction& instruction) {
    // A plain jump carries the line of a closing brace, or of the loop that it goes back to.
    const auto* branch = dyn_cast<BranchInst>(&instruction);
    const DILocation* location = userLocation(instruction);
    if (location == nullptr || isa<PHINode, AllocaInst>(instruction) || instruction.isEHPad() ||
        (branch != nullptr && branch->isUnconditional())) {
        return {};
    }
    return {location->getFile(), location->getLine()};
}

SourceLine firstLineOf(const BasicBlock& block) {
    for (const Instruction& instruction : block) {
        if (const SourceLine line = lineOf(instruction); line.second != 0) {
            return line;
        }
    }
    return {};
}

} // namespace

void addLineHooks(Instrumenter& tools, Function& function, Value* context) {
    const auto addHook = [&](Instruction& before) {
        IRBuilder<> builder(&before);
        tools.call(builder, "__sv_inlined_line", tools.voidType, {context, tools.site(before)});
    };
    DenseMap<const BasicBlock*, SourceLine> lastLines;
    DenseMap<const BasicBlock*, SourceLine> roundLines;
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
        // In this order, a predecessor that has not been visited yet closes a loop.
        bool startsRound = false;
        std::optional<SourceLine> common;
        for (const BasicBlock* before : predecessors(block)) {
            startsRound = startsRound || !lastLines.contains(before);
            const SourceLine line = lastLines.lookup(before);
            common = !common || *common == line ? line : SourceLine();
        }
        // The step of a for loop is on the line whose hook comes right after it.
        const BasicBlock* next = block->getSingleSuccessor();
        const SourceLine nextRoundsLine =
            next != nullptr && roundLines.contains(next) && firstLineOf(*block) == roundLines[next]
                ? roundLines[next]
                : SourceLine();
        if (startsRound) {
            roundLines[block] = firstLineOf(*block);
        }
        SourceLine current = common.value_or(SourceLine());
        for (Instruction& instruction : *block) {
            if (const SourceLine line = lineOf(instruction);
                line.second != 0 && line != current && line != nextRoundsLine) {
                addHook(instruction);
                current = line;
                startsRound = false;
            }
        }
        if (startsRound) {
            addHook(*block->getTerminator());
        }
        lastLines[block] = current;
    }
}

} // namespace strideview::runtime
