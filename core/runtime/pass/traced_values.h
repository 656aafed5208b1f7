#pragma once

#include "core/runtime/pass/traced_tables.h"

#include <llvm/ADT/DenseSet.h>

namespace strideview::runtime {

/// Gives the values of one traced function their ids. The hook that makes an operation's id is
/// added only once something asks for it, so a sum that only forms an address costs nothing.
class TracedValues {
public:
    TracedValues(Instrumenter& tools, TracedTables& tables) : m_tools(tools), m_tables(tables) {}

    /// Loads, parameters and the results of calls get their ids this way, before anyone asks.
    void set(llvm::Value& value, llvm::Value* id) { m_ids[&value] = id; }
    llvm::Value* idOf(llvm::Value* value);
    /// The bits of a number or a pointer in a word, and 0 for any other value.
    llvm::Value* bitsOf(llvm::IRBuilder<>& builder, llvm::Value* value) const;
    /// Tells the hooks that the values which this one is computed from steer a branch, an address
    /// or a call.
    void steer(llvm::IRBuilder<>& builder, llvm::Value* value);

private:
    llvm::Value* makeId(llvm::Instruction& instruction);
    llvm::Value* makePhi(llvm::PHINode& phi);
    llvm::Value* makePart(llvm::IRBuilder<>& builder, llvm::Instruction& instruction);
    llvm::Value* operation(llvm::IRBuilder<>& builder, llvm::Instruction& instruction,
                           llvm::StringRef label, llvm::ArrayRef<llvm::Value*> operands);

    Instrumenter& m_tools;
    TracedTables& m_tables;
    llvm::DenseMap<const llvm::Value*, llvm::Value*> m_ids;
    llvm::DenseSet<const llvm::Value*> m_steering;
};

/// "threadIdx.x" for a load from one of the built-in variables, and otherwise nothing.
std::string builtinLoadedBy(const llvm::Instruction& instruction);

} // namespace strideview::runtime
