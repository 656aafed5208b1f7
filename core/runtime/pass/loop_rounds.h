#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>

namespace strideview::runtime {

/// Gives each block of a function a value that stands for the rounds that a thread is in, of all
/// the loops around that block. Lanes that have the same value at a place are there together on a
/// GPU.
class LoopRounds {
public:
    /// Makes the value for a loop's round, at the start of its header. `outer` is the value outside
    /// the loop, and `round` counts from 0.
    using RoundMaker =
        llvm::function_ref<llvm::Value*(llvm::IRBuilder<>& builder, const llvm::Loop& loop,
                                        llvm::Value* outer, llvm::Value* round)>;

    /// `outermost` is the value outside all loops. It must be made in the entry block.
    LoopRounds(llvm::Function& function, llvm::Value* outermost, RoundMaker make);

    [[nodiscard]] llvm::Value* of(const llvm::BasicBlock& block) const;
    [[nodiscard]] const llvm::LoopInfo& loops() const { return m_loops; }

private:
    [[nodiscard]] const llvm::Loop* loopAround(const llvm::BasicBlock& block,
                                               const llvm::Loop* candidate) const;

    llvm::DominatorTree m_dominators;
    llvm::LoopInfo m_loops;
    llvm::Value* m_outermost;
    /// The innermost loop of the source around each block, and around each loop.
    llvm::DenseMap<const llvm::BasicBlock*, const llvm::Loop*> m_aroundBlock;
    llvm::DenseMap<const llvm::Loop*, const llvm::Loop*> m_aroundLoop;
    llvm::DenseMap<const llvm::Loop*, llvm::Value*> m_values;
};

} // namespace strideview::runtime
