#pragma once

#include "core/runtime/executor/executor.h"
#include "core/runtime/executor/kernel_findings.h"
#include "core/runtime/replay/launch_file.h"
#include "core/runtime/replay/traced_code.h"

namespace strideview::runtime {

/// A launch that has been set up again from the launch file, in a process that has run none of the
/// program's host code. Its blocks are checked for bounds only, and raise no findings.
class ReplayedLaunch {
public:
    /// Ends the process with a message if the launch of this step was not kept.
    ReplayedLaunch(const TracedProgram& program, std::size_t step);

    [[nodiscard]] const LaunchShape& shape() const { return m_plan.shape; }
    [[nodiscard]] Executor& executor() { return m_executor; }
    /// What the file says of an allocation, or null for a shared array or a literal.
    [[nodiscard]] const KeptAllocation* kept(const TrackedAllocation& allocation) const;

    /// Runs a block with the plain or the traced code. `observer` may be null. Returns false if a
    /// thread has failed or the block has been given up.
    bool runBlock(std::uint64_t block, bool traced, Observer* observer);
    [[nodiscard]] bool failed() const { return m_findings->failure() != cudaSuccess; }
    /// Puts global memory back as the launch found it.
    void restart();
    /// The address that the running block's next call of malloc has got in the real run.
    Address nextMalloc();
    /// The running thread calls free.
    void release(Address address);

    /// The traced form of a device function, or the function itself if it has none.
    [[nodiscard]] const void* tracedFormOf(const void* function) const;

private:
    void restoreArguments();
    void restore(const KeptAllocation& allocation);

    const TracedProgram& m_program;
    KeptLaunch m_launch;
    std::map<Address, KeptAllocation> m_allocations;
    std::vector<KernelMalloc> m_mallocs;
    std::size_t m_nextMalloc = 0;
    /// The packed arguments come first, and then the objects that they point to.
    std::vector<HostBytes> m_arguments;
    std::vector<HostBytes> m_contents;
    const void* m_kernel = nullptr;

    Session& m_session = Session::current();
    Call m_call{CallKind::Launch, "replay"};
    LaunchPlan m_plan;
    SiteHistory m_history;
    FiberStacks m_stacks{0};
    Executor m_executor{m_session, m_history, m_stacks};
    std::optional<AccessRecorder> m_recorder;
    std::optional<KernelFindings> m_findings;
    std::array<Observer*, 1> m_observers{};
};

/// Ends a replay without an answer. The message is for the user, and has no full stop.
[[noreturn]] void refuseReplay(std::string message);

} // namespace strideview::runtime
