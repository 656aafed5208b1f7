#pragma once

#include "core/runtime/executor/observer.h"
#include "core/runtime/recorder/call.h"

namespace strideview::runtime {

/// Writes the first accesses to global memory of a launch's first threads into its step.
class AccessRecorder final : public Observer {
public:
    /// `recordedBefore` counts the accesses of earlier launches. A long run records fewer and
    /// fewer.
    AccessRecorder(Call& launch, std::size_t blockThreads, std::size_t recordedBefore);

    /// Makes sure that an access which a finding is about is in the step.
    void recordForFinding(std::uint64_t thread, const KernelAccess& access,
                          TrackedAllocation* allocation);

    [[nodiscard]] bool followsBlocksFrom(std::uint64_t block) const override;
    [[nodiscard]] Detail detail() const override;
    void blockBegins(std::uint64_t block) override;
    void threadResumes(std::uint32_t thread) override;
    void accessed(const KernelAccess& access, TrackedAllocation* allocation) override;

private:
    [[nodiscard]] bool hasRoomForAWarp() const;
    /// Returns false for memory whose accesses are never recorded.
    bool record(std::uint64_t thread, const KernelAccess& access, TrackedAllocation* allocation);

    Call& m_call;
    Launch& m_launch;
    std::size_t m_mostAccesses;
    std::uint64_t m_firstThread = 0;
    std::uint32_t m_thread = 0;
    /// How many more accesses are recorded of each thread of the running block.
    std::vector<std::uint32_t> m_accessesLeft;
};

} // namespace strideview::runtime
