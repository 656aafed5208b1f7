#pragma once

#include "app/cli/options.h"
#include "app/jobs/own_kernel/kernel_job.h"

// What `run` and `bench` have in common when they are given a user's own kernel.

namespace strideview {

/// Reads the kernel's file and the matrix. What the user should know of the matrix goes to `notes`.
KernelJob kernelJobOf(const Options& options, std::vector<std::string>& notes);

/// The options with the kernel's file as their input, for the functions that name its lines.
Options aboutKernelFile(const Options& options);

} // namespace strideview
