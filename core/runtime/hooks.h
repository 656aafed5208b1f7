#pragma once

#include <cstddef>
#include <cstdint>

// The data that the compiler pass puts into a program, for the simulator's hooks to read. The pass
// builds these structures field by field, in this order.

// Clang, which compiles the inlined checks, keeps calls of such a function off the usual path. GCC,
// which compiles the function itself, would take the same attribute as a reason not to optimise it.
#if defined(__clang__)
#define STRIDEVIEW_RARELY_CALLED [[gnu::cold]]
#else
#define STRIDEVIEW_RARELY_CALLED
#endif

namespace strideview::runtime {

struct DirtyRange;
struct OpenAllocation;

/// One place in the program's code: a load, a store, a barrier, a warp-level call or a line's
/// start.
struct Site {
    /// This is null outside the user's files.
    const char* file;
    std::uint32_t line;
    std::uint32_t bytes;
    std::uint32_t alignment;
    std::uint32_t flags;
    /// Sites are numbered from 1, in the order of the code.
    std::uint32_t number;
};

inline constexpr std::uint32_t siteVolatile = 1;
/// On the host, the loaded value is only stored elsewhere. On the device, the stored value is not
/// passed to the hook.
inline constexpr std::uint32_t siteOpaque = 2;
/// The value that this volatile load or atomic reads may decide whether a loop goes on.
inline constexpr std::uint32_t siteDecidesLoop = 4;
/// Only a site with one of these two is given a MemoryWindow: its checks are inlined, or it is one
/// end of a copy of at most 16 four-byte words.
inline constexpr std::uint32_t siteInlined = 8;
inline constexpr std::uint32_t siteCopiesWords = 16;
/// The program looks at the value that this volatile load or atomic reads, so it may be a flag.
inline constexpr std::uint32_t siteDecides = 32;
/// The atomic is one of those whose names end in _block.
inline constexpr std::uint32_t siteBlockScope = 64;
/// The load fetches a virtual function from the table of an object's class.
inline constexpr std::uint32_t siteVirtualCall = 128;
/// The copy fetches a struct into a variable, whose old members are then replaced or only put back.
inline constexpr std::uint32_t siteOldValuesUnused = 256;

/// Where a site counts its accesses to global memory. See UseCounts.
struct CountsWindow {
    /// The counts of reads or of writes, by granule. This is null if nothing is counted.
    std::uint16_t* counts = nullptr;
    std::uint32_t* writers = nullptr;
    std::uint8_t* usedPages = nullptr;
    std::uint64_t granuleShift = 0;
};

inline constexpr int countsPageBits = 10;

/// All that the inlined checks need to know about the allocation that a site of device code reached
/// last.
struct MemoryWindow {
    std::uintptr_t address = 0;
    /// How many accesses of the site's size, or words of a copy, fit into it. While this is 0, each
    /// calls the executor.
    std::size_t elements = 0;
    std::size_t bytes = 0;
    /// An address plus these gives where its byte is kept, and its shadow byte. Twice the address
    /// of a word plus the stamps' bias gives the word's race stamp. A bias is 0 for what is not
    /// checked. Shared memory has all of them, or no stamps at all.
    std::uintptr_t storageBias = 0;
    std::uintptr_t shadowBias = 0;
    std::uintptr_t readStampsBias = 0;
    std::uintptr_t writeStampsBias = 0;
    /// An offset times 2^64 / pitch, modulo 2^64, is its place in its row as a binary fraction.
    /// That finds the padding without a division. The reciprocal is 0 if there is no padding.
    std::uint64_t pitchReciprocal = 0;
    std::uint64_t paddingStart = 1;
    DirtyRange* dirty = nullptr;
    /// What an access adds to the count of checked accesses: 0 for a thread's own stack, else 1.
    std::uint64_t weight = 1;
    CountsWindow uses{};
    bool shared = false;
};

/// An access of device code. Each worker thread has a copy of its own, in thread-local storage, in
/// which all but `site` starts as zeros.
struct DeviceSite {
    const Site* site;
    /// The W in an index of the form row * W + column, or 0. It is set before each call of the
    /// executor.
    std::uint64_t columns;
    /// The allocation that the site reached last in this launch, or null.
    OpenAllocation* last;
    MemoryWindow window;
};

/// What the compiler pass knows about an access of device code, which lets the inlined checks leave
/// out some of their work.
inline constexpr std::uint32_t accessToVariable = 1;
inline constexpr std::uint32_t accessToShared = 2;
/// The load may fetch a pointer, or precede an atomic, so it joins the thread's recent reads.
inline constexpr std::uint32_t accessRemembered = 4;
inline constexpr std::uint32_t accessOpaque = 8;

/// A value's taint is the shadow byte of the never-written memory that it came from, or 0. This bit
/// is added when the value has been computed with, and not only copied.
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
    /// The name that the linker knows, and the name that the user wrote.
    const char* symbol;
    const char* name;
    std::uint64_t bytes;
    /// The length of the last dimension of an array that has several, and otherwise 0.
    std::uint64_t columns;
    std::uint32_t elementBytes;
    /// NumPy's letter for the elements, or 0 for anything but numbers.
    char letter;
    VariableKind kind;
};

struct ProgramKernel {
    const void* function;
    const ProgramVariable* dynamicShared;
    /// It includes the arrays of the functions that the kernel calls.
    std::uint64_t sharedBytes;
    /// The first argument of its __launch_bounds__, or 0.
    std::uint64_t mostThreads;
};

/// The host's function that launches a kernel, by whose address the program names that kernel.
struct LaunchStub {
    const void* stub;
    const void* kernel;
};

/// One of the values that the ABI has made of a kernel's arguments.
struct ArgumentPart {
    std::uint64_t packOffset;
    /// The argument's number, and the bytes of it that make this value. If there are no bytes, the
    /// value is the argument's address.
    std::uint64_t argument;
    std::uint64_t offset;
    std::uint64_t bytes;
};

/// How to pack a kernel's arguments as its launch stub would.
struct ArgumentLayout {
    const void* stub;
    void (*entry)(void* arguments);
    std::uint64_t packBytes;
    std::uint64_t partCount;
    const ArgumentPart* parts;
};

/// Where a thread is in a function that leads to a printf. `count` words follow it: the number and
/// the round of each loop around the call, the outermost first, and then the number of the call.
/// Loops and calls are numbered in the order of the code.
struct PrintPosition {
    const PrintPosition* caller;
    std::uint64_t count;
};

/// A kernel's thread can wait without a stack if what it has to keep takes at most this much.
inline constexpr std::uint64_t mostFrameBytes = 4096;

/// The unused bytes after each array, so that no neighbour is blamed for an overrun.
inline constexpr std::uint64_t variablePadBytes = 256;

} // namespace strideview::runtime
