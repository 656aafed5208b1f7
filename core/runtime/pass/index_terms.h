#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>

namespace strideview::runtime {

/// One summand of an index: something that varies, times factors that do not.
struct IndexTerm {
    enum class Source : std::uint8_t { Other, Thread, Block };

    /// Whether what varies is a member of threadIdx or blockIdx, and then which one, from 0 for x.
    Source source = Source::Other;
    unsigned axis = 0;
    llvm::SmallVector<llvm::Value*, 3> factors{};
    /// Another factor is a member of blockDim or gridDim, or has the name of a share of the work.
    bool ofShares = false;
};

struct IndexTerms {
    llvm::SmallVector<IndexTerm> terms{};
    std::uint64_t elementBytes = 0;
};

/// The control flow of a host function, whose variables are still on the stack.
struct HostFlow {
    explicit HostFlow(llvm::Function& function) : dominators(function), loops(dominators) {}

    llvm::DominatorTree dominators;
    llvm::LoopInfo loops;
};

/// Multiplies out the index from which an address has been computed. `flow` is null in device code.
IndexTerms termsOf(llvm::Value* address, const HostFlow* flow);

/// The word that Strides reads, computed at the builder's place, or null if the index has no rows.
llvm::Value* stridesOf(llvm::IRBuilderBase& builder, const IndexTerms& index);

/// The name of the variable, parameter or member that the value is, as far as that is known.
llvm::StringRef sourceNameOf(llvm::Value* value);

/// Whether both are computed in the same way from the same variables.
bool sameExpression(llvm::Value* first, llvm::Value* second);

/// Whether it calls operator[] or at() of a standard container with a number.
bool isElementAccess(const llvm::CallBase& call);

} // namespace strideview::runtime
