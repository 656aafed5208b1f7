#pragma once

#include "core/trace/launch.h"

#include <bitset>

// What the example request of an access takes, worked out from its lanes' offsets.

namespace strideview {

struct SectorUse {
    static constexpr std::size_t bytes = 32;

    /// See WarpRequest::allocations.
    std::uint32_t allocation = 0;
    /// Counted from the start of the allocation.
    std::uint64_t sector = 0;
    std::bitset<bytes> used{};
};

/// Returns the sectors of global memory that the request touches, in the order of their addresses.
std::vector<SectorUse> sectorsUsedBy(const AccessCosts& access);

/// A distinct 4-byte word of shared memory, and the pass that serves it.
struct BankWord {
    static constexpr std::size_t bytes = 4;
    static constexpr std::size_t banks = 32;

    std::size_t bank = 0;
    /// From 0.
    std::size_t pass = 0;
    /// True if it has to wait for another word in its bank.
    bool conflicts = false;
};

struct BankUse {
    std::vector<BankWord> words;
    std::size_t passes = 0;
    /// How many lanes are served together.
    std::size_t groupLanes = 0;
};

BankUse banksUsedBy(const AccessCosts& access);

/// Returns the lanes that take part in the request, in ascending order.
std::vector<std::size_t> activeLanesOf(const WarpRequest& request);

} // namespace strideview
