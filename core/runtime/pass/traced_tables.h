#pragma once

#include "core/runtime/pass/instrumenter.h"
#include "core/runtime/replay/traced_code.h"

namespace strideview::runtime {

/// Builds the tables of a TracedProgram.
class TracedTables {
public:
    /// The fields of a TracedInstruction.
    struct Entry {
        llvm::StringRef text{};
        std::uint64_t number = 0;
        std::uint32_t line = 0;
        std::uint32_t scope = nothingTraced;
        std::uint32_t order = 0;
        std::uint32_t variable = nothingTraced;
        /// This is the type of the instruction's value, or null.
        llvm::Type* type = nullptr;
        std::uint32_t flags = 0;
    };
    /// Neighbouring entries in the table of variables.
    struct Variables {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    explicit TracedTables(Instrumenter& tools) : m_tools(tools) { add({}); }

    /// Returns the instruction's index.
    llvm::ConstantInt* add(const Entry& entry);
    /// Adds an access to a value of this type, or with null, a copy of an unknown type.
    llvm::ConstantInt* addAccess(llvm::Type* type, std::uint32_t flags = 0);
    /// Returns the id of a number.
    llvm::ConstantInt* addConstant(llvm::Constant& constant);
    Variables addVariable(const llvm::DILocalVariable& variable);
    std::uint32_t scopeOf(const llvm::DILocalScope* scope);
    /// Adds it unless its numbers differ in type, or have gaps between them.
    void addSharedArray(llvm::GlobalVariable& array);
    void addFunction(llvm::Constant* plain, llvm::Constant* traced);

    llvm::Constant* program();

private:
    llvm::Constant* textOf(llvm::StringRef text);
    [[nodiscard]] llvm::ConstantInt* half(std::uint64_t value) const;
    void describeBytes(llvm::Type* type, std::uint64_t offset, std::string& layout) const;

    Instrumenter& m_tools;
    std::vector<llvm::Constant*> m_instructions;
    std::vector<llvm::Constant*> m_variables;
    std::vector<llvm::Constant*> m_scopeParents;
    std::vector<llvm::Constant*> m_functions;
    std::vector<llvm::Constant*> m_sharedArrays;
    llvm::StringMap<llvm::Constant*> m_texts;
    llvm::DenseMap<const llvm::DILocalScope*, std::uint32_t> m_scopes;
    llvm::DenseMap<const llvm::Constant*, llvm::ConstantInt*> m_constants;
};

} // namespace strideview::runtime
