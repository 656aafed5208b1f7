#pragma once

#include "core/runtime/check/call_rules.h"

// The file in which a run keeps what its launches started from, and from which a replay reads it.
// Both are the same executable at the same addresses, so structures go as they lie in memory.
//
// It starts with a table of KeptLaunch entries. Everything else is pieces that those lead to.

namespace strideview::runtime {

/// Some bytes of the file.
struct FilePiece {
    std::uint64_t offset = 0;
    std::uint64_t bytes = 0;
};

/// An allocation that a launch has reached or narrowly missed.
struct KeptAllocation {
    Address address = 0;
    std::size_t bytes = 0;
    std::size_t padBytes = 0;
    PitchedRows rows{};
    /// Its bytes as the launch found them. There are none if it had been freed.
    FilePiece contents{};
    BlockId id = noBlock;
    Side side = Side::Device;
    Storage kind = Storage::Allocated;
    bool registered = false;
    /// The size of the smallest number in one of its elements, or 0 if that is not known.
    std::uint8_t cellBytes = 0;
};

/// An object that is passed by value, which the packed arguments only point to.
struct KeptParameter {
    Address address = 0;
    FilePiece contents{};
};

/// The result of a kernel's call of malloc.
struct KernelMalloc {
    std::uint64_t block = 0;
    Address address = 0;
};

struct KeptLaunch {
    /// The launch's step plus one. It is 0 in an unused entry of the table.
    std::uint64_t stepNumber = 0;
    LaunchShape shape{};
    void (*entry)(void* arguments) = nullptr;
    FilePiece arguments{};
    /// These are arrays of KeptParameter, KeptAllocation and KernelMalloc.
    FilePiece parameters{};
    FilePiece allocations{};
    FilePiece mallocs{};
    /// This is an array of Texture.
    FilePiece textures{};
    bool cooperative = false;
};

/// The first half of the table is for a run's first launches, and the second for its latest.
inline constexpr std::size_t launchTableSize = 4096;

} // namespace strideview::runtime
