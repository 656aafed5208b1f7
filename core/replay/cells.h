#pragma once

#include "core/replay/symbols.h"
#include "core/trace/trace.h"

namespace strideview {

/// One number or pointer in an allocation of the trace: an element, or a member of one.
struct Cell {
    BlockId block = noBlock;
    std::size_t offset = 0;
    /// This is UInt64 for a pointer.
    ElementType type = ElementType::UInt8;

    bool operator==(const Cell&) const = default;
};

/// The cell that holds a byte.
Cell cellAt(const Trace& trace, BlockId block, std::size_t offset);
/// The number of the element that holds a byte, counted from the start and without padding.
std::size_t elementAt(const Trace& trace, BlockId block, std::size_t offset);
/// The cell's bits, or nothing if it has never been written or its contents were not recorded.
std::optional<std::uint64_t> bitsAt(const Trace& trace, const Cell& cell, Moment moment);

/// "dC[3][13]", "bodies[7].mass"
std::string cellName(const Trace& trace, BlockId block, std::size_t offset);
/// The same for an array of a replay. The offset may lie outside it.
std::string cellName(const Trace& trace, const KernelArray& array, std::int64_t offset);
std::string arrayName(const Trace& trace, const KernelArray& array);
/// A variable's value. A pointer reads "dA" or "&dA[3][0]" if it points into a known array.
std::string variableText(const Trace& trace, std::size_t launchStep, const KernelSymbols& symbols,
                         const KernelVariable& variable, std::uint64_t bits);

/// "(5, 3)" for the thread or block with this number, without the axes whose size is 1.
std::string indexText(const std::array<std::uint32_t, 3>& sizes, std::uint64_t number);
std::array<std::uint32_t, 3> indexOf(const std::array<std::uint32_t, 3>& sizes,
                                     std::uint64_t number);
/// "thread (5, 3) of block (1, 0)" for a thread that is numbered as Access::thread is.
std::string gridThreadText(const Launch& launch, std::uint64_t thread);

} // namespace strideview
