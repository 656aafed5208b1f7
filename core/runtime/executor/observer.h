#pragma once

#include "core/runtime/check/tracked_allocation.h"
#include "core/runtime/hooks.h"

namespace strideview::runtime {

/// One access of a kernel.
struct KernelAccess {
    Address address;
    /// The pointer that the address was computed from.
    Address base;
    const Site& site;
    std::size_t bytes;
    AccessKind kind;

    [[nodiscard]] bool writes() const { return kind != AccessKind::Load; }
};

/// How closely an observer follows a thread. Each level includes the ones before it, and is slower.
enum class Detail : std::uint8_t { Nothing, GlobalAccesses, AllAccesses, Lines };

/// Follows the blocks of a launch as they run. The checks are no observer: they are inlined into
/// the kernel, and the executor takes the slower way round them only for what an observer asks to
/// see.
///
/// An observer may be told more than it has asked for, because another one has. Threads are given
/// by their numbers in the block, and blocks by theirs in the grid, both counted with x fastest.
class Observer {
public:
    Observer() = default;
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;
    virtual ~Observer() = default;

    /// Whether it may want to follow this block or a later one. Blocks run one after another, in
    /// order, for as long as any observer does.
    [[nodiscard]] virtual bool followsBlocksFrom(std::uint64_t block) const = 0;
    /// What it wants of the running thread from now on. It is asked whenever a thread resumes, and
    /// after each access that it has been told of.
    [[nodiscard]] virtual Detail detail() const = 0;

    virtual void blockBegins(std::uint64_t /*block*/) {}
    /// The thread starts, or goes on after waiting. What follows is its doing.
    virtual void threadResumes(std::uint32_t /*thread*/) {}
    /// The thread comes to another source line, or begins another round of a loop.
    virtual void lineReached(const Site& /*site*/) {}
    /// The access is about to be made. `allocation` is null for a null or wild pointer.
    virtual void accessed(const KernelAccess& /*access*/, TrackedAllocation* /*allocation*/) {}
    /// The access has missed the allocation that it was meant for. This is told at any Detail.
    virtual void strayed(const KernelAccess& /*access*/, TrackedAllocation* /*allocation*/) {}
    /// These lanes of the warp that starts at this thread have met, as for a shuffle.
    virtual void lanesMet(std::uint32_t /*firstThread*/, std::uint32_t /*lanes*/) {}
    virtual void barrierPassed() {}
    virtual void blockEnds() {}
};

} // namespace strideview::runtime
