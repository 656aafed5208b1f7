#pragma once

#include "app/jobs/live_session.h"
#include "app/jobs/own_kernel/kernel_job.h"
#include "app/program/program_runner.h"

namespace strideview {

/// How far a kernel has come on the way from its text to a picture.
struct KernelAttempt {
    /// It has the request and the report, and never a plan.
    ProgramRun run;
    /// The names of the kernels and host functions that the file has.
    std::vector<std::string> entries{};
    /// There is none if the file does not compile, or if `obstacle` says why.
    std::optional<Binding> binding{};
    std::string obstacle{};
    /// There is one if the binding is complete.
    std::optional<BoundKernel> kernel{};
    /// It is null unless a launch has given a result.
    std::shared_ptr<LiveSession> session{};
    bool failedOnGpu = false;
};

/// Compiles and binds. With `launches`, it goes on to launch the kernel once. Choices that do not
/// fit the kernel as it is now are passed over.
KernelAttempt attemptKernel(const KernelJob& job, bool launches, const Progress& progress);

/// What the window has to say about one launch. The notes come last.
RunReport reportOnLaunch(const BoundKernel& kernel, const LaunchReport& launch,
                         const std::vector<std::string>& notes = {});

} // namespace strideview
