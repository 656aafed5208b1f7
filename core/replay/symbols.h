#pragma once

#include "core/trace/step.h"

// The names that the answer of a replay refers to by their indices. Saved traces hold these
// structures, so as in core/trace/step.h, fields are only ever added at the end.

namespace strideview {

/// An index that refers to nothing.
inline constexpr std::uint32_t noIndex = 0xffff'ffff;

/// A variable of device code that holds one number or one pointer. A struct or a local array is
/// listed as its members, with names such as "v.x" and "sums[2]".
struct KernelVariable {
    std::string name;
    /// This is UInt64 for a pointer.
    ElementType type = ElementType::Int32;
    bool pointer = false;
    bool parameter = false;
    /// Where it is declared.
    std::uint32_t file = 0;
    std::uint32_t line = 0;
    std::uint32_t scope = 0;

    bool operator==(const KernelVariable&) const = default;
};

/// An allocation in global memory, or a shared array, that a replay has reached.
struct KernelArray {
    std::string name;
    MemorySpace space = MemorySpace::Global;
    /// The allocation in the trace, whose type and shape take the place of those below. It is
    /// noBlock for shared memory, and for memory that a kernel has allocated.
    BlockId block = noBlock;
    Address address = 0;
    std::size_t bytes = 0;
    /// The type of its cells. An array of structs has a cell for each member.
    ElementType type = ElementType::UInt8;
    /// The cells in a row, or 0 if it has only one axis.
    std::size_t columns = 0;
    /// For a shared array, its declared axes, and if it holds structs, their members: ".x", ".y".
    /// Where these are not known, or the members differ in type, its cells are named by their
    /// numbers.
    std::vector<std::size_t> axes{};
    std::vector<std::string> members{};

    bool operator==(const KernelArray&) const = default;
};

struct KernelSymbols {
    /// Named as in TraceHeader::sources.
    std::vector<std::string> files{};
    /// For each scope, the one that encloses it, which has a lower index. A function's own scope
    /// has noIndex.
    std::vector<std::uint32_t> scopeParents{};
    std::vector<KernelVariable> variables{};
    std::vector<KernelArray> arrays{};

    bool operator==(const KernelSymbols&) const = default;

    /// The place is empty for noIndex, which stands for a library's code.
    [[nodiscard]] SourcePlace place(std::uint32_t file, std::uint32_t line) const;
    /// The variables that code at this line of this scope can name, in the order of their
    /// declarations. One that an inner one hides is left out.
    [[nodiscard]] std::vector<std::uint32_t> variablesAt(std::uint32_t scope,
                                                         std::uint32_t line) const;
    /// Throws an Error if an index is out of range or a size is impossible.
    void check() const;
};

/// Values travel as their bytes, at the low end of 64 bits. This rounds the value to fit.
std::string valueText(ElementType type, std::uint64_t bits, std::size_t characters = 12);
double valueOf(ElementType type, std::uint64_t bits);

} // namespace strideview
