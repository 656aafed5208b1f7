#pragma once

#include <cstddef>
#include <cstdint>

// A program that can be replayed has a second copy of its device code, which tells hooks of every
// line, variable and value. These are the tables that go with it. The compiler pass builds them
// field by field, in this order.

namespace strideview::runtime {

/// Names a value that a thread has made. 0 stands for one that nothing is known of. The index of a
/// TracedInstruction for a constant is also that constant's id.
using ValueId = std::uint32_t;

inline constexpr std::uint32_t nothingTraced = 0xffff'ffff;

/// A line that starts with this flag is never joined with the step before.
inline constexpr std::uint32_t tracedBeginsRound = 1;
inline constexpr std::uint32_t tracedBarrier = 2;
inline constexpr std::uint32_t tracedAtomic = 4;
inline constexpr std::uint32_t tracedPointer = 8;
inline constexpr std::uint32_t tracedParameter = 16;

/// One call of a hook. Each kind of hook uses only some of the fields.
struct TracedInstruction {
    /// For a line, its file. For an operation, its operator or function. For an access, one byte
    /// for each of its bytes: the ElementType plus one where a number starts, and otherwise 0. That
    /// is null for a copy of an unknown type.
    const char* text;
    /// A constant's bits, or the size of an access.
    std::uint64_t number;
    std::uint32_t line;
    std::uint32_t scope;
    /// Lines, loops and calls of one function are numbered in the order of the code.
    std::uint32_t order;
    /// The variable that is assigned, or that counts a loop's rounds, or `nothingTraced`.
    std::uint32_t variable;
    /// The ElementType of its value.
    std::uint32_t type;
    std::uint32_t flags;
};

/// A variable that holds one number or pointer, or one such member of a larger variable.
struct TracedVariable {
    const char* name;
    const char* file;
    /// From the start of the whole variable.
    std::uint64_t offset;
    std::uint32_t line;
    std::uint32_t scope;
    std::uint32_t type;
    std::uint32_t flags;
};

/// A __shared__ variable all of whose numbers have one type.
struct TracedSharedArray {
    const void* address;
    /// Its axes with a space after each, and then the members of one element, such as "4 8 .x .y ".
    const char* layout;
    std::uint64_t type;
};

struct TracedFunction {
    const void* plain;
    const void* traced;
};

struct TracedProgram {
    const TracedInstruction* instructions;
    std::size_t instructionCount;
    const TracedVariable* variables;
    std::size_t variableCount;
    const std::uint32_t* scopeParents;
    std::size_t scopeCount;
    const TracedFunction* functions;
    std::size_t functionCount;
    const TracedSharedArray* sharedArrays;
    std::size_t sharedArrayCount;
};

/// Traced functions pass these in the array __sv_trace_slots: the round that the call is made in,
/// the id of the result, and the id of each argument, or its address if it is a struct.
inline constexpr std::size_t roundSlot = 0;
inline constexpr std::size_t resultSlot = 1;
inline constexpr std::size_t firstArgumentSlot = 2;
inline constexpr std::size_t traceSlots = 66;

} // namespace strideview::runtime
