#pragma once

#include "core/runtime/check/call_rules.h"
#include "core/runtime/executor/texture.h"
#include "core/runtime/hooks.h"

#include <algorithm>
#include <bit>
#include <map>
#include <span>

namespace strideview::runtime {

class LaunchKeeper;

/// A recursive call takes at least this much of a GPU's stack, for its return address.
inline constexpr std::size_t leastFrameBytes = 8;

/// What is needed to run any block of one launch, on any executor.
struct LaunchPlan {
    LaunchShape shape;
    /// Calls the kernel with `arguments`, in which the launch's stub has packed them. They start
    /// with the address of the kernel.
    void (*entry)(void* arguments) = nullptr;
    std::span<std::byte> arguments{};
    /// The objects that are passed by value, and that the ABI leaves in the launcher's frame.
    std::vector<std::span<const std::byte>> parameters{};
    /// If it is set, it is told of each allocation before the launch accesses it.
    LaunchKeeper* keeper = nullptr;
    /// Blocks that run on several cores must leave race stamps in device memory too, because other
    /// streams are checked against them.
    bool stampsAllMemory = false;
    /// The stack that a GPU would give each thread.
    std::size_t stackBytes = tooLarge;
    /// The texture and surface objects, by their handles less one.
    std::span<const Texture> textures{};
    /// Its blocks may wait for each other.
    bool cooperative = false;

    [[nodiscard]] bool inParameter(Address address) const {
        return std::ranges::any_of(parameters, [address](std::span<const std::byte> parameter) {
            return address - std::bit_cast<Address>(parameter.data()) < parameter.size();
        });
    }
};

/// What earlier launches have taught about the sites of the program's kernels.
struct SiteHistory {
    /// Each site that has been reached, by the number that race stamps have for it.
    std::vector<const Site*> byStampNumber;
    /// The loads from which a thread has gone on to an atomic access at the same address. It is
    /// true for those whose thread also looks at what the atomic finds, as in a loop round
    /// atomicCAS.
    std::map<const Site*, bool> peeks;
    /// The multiplications that have overflowed an int, with the latest last.
    std::vector<const Site*> overflows;
};

} // namespace strideview::runtime
