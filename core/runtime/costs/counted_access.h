#pragma once

#include <cstdint>

// What the compiler pass puts into a program that counts costs. It builds CountedAccess field by
// field, in this order.

namespace strideview::runtime {

/// One load, store or atomic of the source, or one aligned piece of a struct's copy.
struct CountedAccess {
    /// This is null outside the user's files.
    const char* file;
    std::uint32_t line;
    std::uint32_t column;
    std::uint32_t bytes;
    /// An AccessKind.
    std::uint32_t kind;
};

/// The lanes of a warp that log the same key make one request. A key's low bits are the index of
/// the CountedAccess. The others are a hash of the calls and loops around it, plus the round of the
/// innermost loop.
inline constexpr int accessIndexBits = 18;

struct LoggedAccess {
    std::uint64_t key;
    std::uint64_t address;
};

/// The room that is left in a thread's log.
struct LogCursor {
    LoggedAccess* next = nullptr;
    LoggedAccess* end = nullptr;
};

} // namespace strideview::runtime
