#pragma once

#include "core/replay/symbols.h"
#include "core/runtime/replay/replayed_launch.h"

namespace strideview::runtime {

/// The names that a replay's answer refers to. The arrays are added as the replay reaches them.
class TracedSymbols {
public:
    TracedSymbols(const TracedProgram& program, const ReplayedLaunch& launch);

    [[nodiscard]] const KernelSymbols& symbols() const { return m_symbols; }
    /// For each instruction that is a line, the index of its file.
    [[nodiscard]] std::span<const std::uint32_t> filesOfInstructions() const { return m_files; }

    /// Returns the allocation's index among the arrays. Unless its type is known, it is given that
    /// of its first access.
    std::uint32_t arrayOf(const TrackedAllocation& allocation, ElementType accessed);
    /// The type in which bytes of an unknown type are copied to or from the allocation.
    [[nodiscard]] std::optional<ElementType> cellTypeOf(const TrackedAllocation& allocation) const;

private:
    std::uint32_t fileOf(const char* compiledName);

    [[nodiscard]] const TracedSharedArray* declarationOf(const TrackedAllocation& allocation) const;

    const TracedProgram& m_program;
    const ReplayedLaunch& m_launch;
    KernelSymbols m_symbols;
    std::vector<std::uint32_t> m_files;
    std::unordered_map<const TrackedAllocation*, std::uint32_t> m_arrays;
};

} // namespace strideview::runtime
