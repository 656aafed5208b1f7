#pragma once

#include "kernels/worker/library.h"
#include "kernels/worker/protocol.h"

#include <cuda.h>
#include <cuda_runtime_api.h>

#include <optional>

namespace strideview::worker {

/// One kernel with the memory that it is given. A failure throws a std::runtime_error.
class Job {
public:
    Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job();

    void share(const SharedMemory& memory);
    void loadKernel(const char* cubin, const char* symbol);
    void loadHostCode(const char* library);
    /// Waits for the launches, and returns the milliseconds that they took.
    double launch(const Launch& launch);

private:
    /// Mapped memory, and what has been made to hand it to a kernel.
    struct Mapping {
        SharedMemory shape;
        char* base = nullptr;
        void* rowTable = nullptr;
        void* sliceTable = nullptr;
        cudaArray_t array = nullptr;
        cudaTextureObject_t texture = 0;
    };

    static char** tableOf(Mapping& mapping, bool ofRows);
    static cudaTextureObject_t textureOf(Mapping& mapping, const Argument& argument, char* start);
    /// Puts what the kernel is passed into the argument's bytes.
    void resolve(Argument& argument, std::size_t slice);
    void start(const Launch& launch, void** arguments) const;

    std::vector<Mapping> m_mappings;
    CUmodule m_module = nullptr;
    decltype(&cuModuleUnload) m_unload = nullptr;
    CUfunction m_kernel = nullptr;
    std::optional<Library> m_hostCode;
};

void check(cudaError_t status);

} // namespace strideview::worker
