#pragma once

#include <cstdint>

// The data that the compiler pass puts into a program, for the simulator's hooks to read. The pass
// builds these structures field by field, in this order.

namespace strideview::runtime {

struct TrackedAllocation;

/// One load, store or barrier in the program's code.
struct Site {
    /// The allocation that it touched last.
    TrackedAllocation* allocation;
    /// Null outside the user's files.
    const char* file;
    /// The row length that its index is multiplied by, kept up to date by the program.
    std::uint64_t columns;
    std::uint32_t line;
    std::uint32_t bytes;
    std::uint32_t alignment;
    std::uint32_t flags;
    /// Given at first use, from 1.
    std::uint32_t number;
    /// The suspicion that its never-written reads are marked with.
    std::uint32_t suspicion;
};

inline constexpr std::uint32_t siteVolatile = 1;
/// The host's load is only stored elsewhere, or a store's value is not passed to its hook.
inline constexpr std::uint32_t siteOpaque = 2;
/// Set by the simulator: a thread has gone on from this load to an atomic on the same address.
inline constexpr std::uint32_t sitePeeks = 4;
/// Set by the simulator: the running launch has reached it.
inline constexpr std::uint32_t siteEnlisted = 8;

/// A value's taint is the mark of the never-written bytes that it came from, or 0. With this bit,
/// it has been computed with, not only copied.
inline constexpr std::uint64_t taintComputed = 0x100;

enum class VariableKind : std::uint8_t {
    Host,
    Device,
    Literal,
    Managed,
    Shared,
    DynamicShared,
    Local
};

/// A variable that is not on the host's stack.
struct ProgramVariable {
    void* address;
    /// As the linker knows it, and as the user does.
    const char* symbol;
    const char* name;
    std::uint64_t bytes;
    /// Of the innermost array, if it is one of several; else 0.
    std::uint64_t columns;
    std::uint32_t elementBytes;
    /// NumPy's letter for the elements, or 0 for anything but numbers.
    char letter;
    VariableKind kind;
};

struct ProgramKernel {
    const void* function;
    const ProgramVariable* dynamicShared;
    std::uint64_t sharedBytes;
};

/// The unused bytes after each array, so that no neighbour is blamed for an overrun.
inline constexpr std::uint64_t variablePadBytes = 256;

} // namespace strideview::runtime
