#pragma once

#include "core/runtime/check/copy.h"
#include "core/runtime/recorder/call.h"

// Work that may run later than the call that asks for it: in a graph, or as a kernel's child.

namespace strideview::runtime {

/// Does `recorded` in the stream, unless that is being captured. The simulated device then keeps
/// `recorded` for each launch of the graph, and a real GPU is given `plain`, which makes no step.
cudaError_t queueOrCapture(std::string_view function, cudaStream_t stream, const StreamWork& plain,
                           const StreamWork& recorded);

/// Checks a copy, has `real` make it, and records its step.
cudaError_t recordCopy(const Copy& copy, const std::function<cudaError_t()>& real);

/// Copies of a launch's arguments, which outlast the caller's.
class KeptArguments {
public:
    KeptArguments(const void* stub, void** arguments);
    KeptArguments(const KeptArguments&) = delete;
    KeptArguments& operator=(const KeptArguments&) = delete;
    ~KeptArguments() = default;

    [[nodiscard]] void** addresses() { return m_addresses.data(); }

private:
    std::vector<std::vector<std::byte>> m_values;
    std::vector<void*> m_addresses;
};

/// While it exists, steps and findings are placed at the line that has asked for their work.
class AskedAt {
public:
    explicit AskedAt(Place place) : m_outer(std::exchange(Session::current().askedAt, place)) {}
    AskedAt(const AskedAt&) = delete;
    AskedAt& operator=(const AskedAt&) = delete;
    ~AskedAt() { Session::current().askedAt = m_outer; }

private:
    Place m_outer;
};

} // namespace strideview::runtime

/// Checks, makes and records a launch, as it does for the program.
extern "C" cudaError_t __wrap_cudaLaunchKernel(const void* stub, dim3 grid, dim3 block,
                                               void** arguments, std::size_t sharedBytes,
                                               cudaStream_t stream);
