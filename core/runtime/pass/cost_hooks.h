#pragma once

#include "core/runtime/pass/instrumenter.h"

namespace strideview::runtime {

/// Has device code log each access that may reach global or shared memory, so that the lanes of a
/// warp can be paired into requests. See costs/counted_access.h.
class CostHooks {
public:
    /// These have the numbers of AccessKind.
    enum class Kind : std::uint8_t { Load, Store, Atomic };

    explicit CostHooks(Instrumenter& tools) : m_tools(tools) {}

    /// Notes an access of the function that is being instrumented. It will be logged after
    /// `checked`. A GPU splits it into pieces as large as its alignment, up to 16 bytes, and leaves
    /// out those that lie wholly in `unusedBytes`, which has a bit for each of the first 64.
    void note(llvm::Instruction& checked, llvm::Value* address, Kind kind, std::uint64_t bytes,
              llvm::Align alignment, std::uint64_t unusedBytes = 0);
    /// Adds the hooks for the accesses that have been noted.
    void instrument(llvm::Function& function, llvm::Instruction& context);
    /// Tells the simulator of all the accesses.
    void finish();

private:
    struct Piece {
        llvm::Instruction* checked;
        llvm::Value* address;
        std::uint64_t offset;
        std::size_t index;
    };

    llvm::Value* hashed(llvm::IRBuilder<>& builder, llvm::Value* outer);

    Instrumenter& m_tools;
    std::vector<Piece> m_pieces;
    std::vector<llvm::Constant*> m_accesses;
    llvm::StringMap<llvm::Constant*> m_files;
    std::uint64_t m_hashes = 0;
};

} // namespace strideview::runtime
