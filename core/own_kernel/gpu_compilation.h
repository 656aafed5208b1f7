#pragma once

#include "core/own_kernel/signature.h"
#include "core/program/build.h"

namespace strideview {

/// What the compiler has to make, beyond the kernels that it makes unasked.
struct WantedCode {
    /// Templates with their arguments, and kernels that may be private to their file.
    QStringList kernels{};
    /// It is empty unless a host function is to be called.
    QString hostFunction{};
};

/// Code that uses the kernels, so that a compiler of host code makes them.
std::string usesOf(const QStringList& kernels);

/// Leaves the kernels' cubin in the build directory, and a library if there is a host function.
/// NVRTC is tried first, since it is ten times as quick; nvcc takes what NVRTC refuses, which is
/// any file with host code or the host's headers. Returns the log of a failure.
std::optional<QString> compileForGpu(const Build& build, const WantedCode& wanted,
                                     const std::string& computeCapability,
                                     std::vector<Signature>& signatures);

} // namespace strideview
