// The C++ forms of the calls that launch kernels and graphs, and launches from kernels.
#pragma once

#include "graph_api.h"

template <class T>
cudaError_t cudaLaunchKernel(T* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t sharedBytes = 0, cudaStream_t stream = nullptr) {
    return ::cudaLaunchKernel((const void*)kernel, grid, block, arguments, sharedBytes, stream);
}

template <class T>
cudaError_t cudaLaunchCooperativeKernel(T* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t sharedBytes = 0, cudaStream_t stream = nullptr) {
    return ::cudaLaunchCooperativeKernel((const void*)kernel, grid, block, arguments, sharedBytes,
                                         stream);
}

inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t* instance, cudaGraph_t graph,
                                        cudaGraphNode_t*, char*, size_t) {
    return cudaGraphInstantiate(instance, graph);
}

inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t instance, cudaGraph_t graph,
                                       cudaGraphNode_t* errorNode,
                                       cudaGraphExecUpdateResult* result) {
    cudaGraphExecUpdateResultInfo info = {};
    const cudaError_t status = cudaGraphExecUpdate(instance, graph, &info);
    if (errorNode != nullptr) {
        *errorNode = info.errorNode;
    }
    if (result != nullptr) {
        *result = info.result;
    }
    return status;
}

#define cudaStreamTailLaunch ((cudaStream_t)3)
#define cudaStreamFireAndForget ((cudaStream_t)4)

extern "C" {
/// `kernel` points to the kernel's address. The launch runs once the calling grid has ended.
__device__ void __sv_launch_child(void* site, const void* kernel, const dim3* sizes,
                                  size_t sharedBytes, cudaStream_t stream, void** arguments);
__device__ cudaError_t __sv_child_error(bool clears);
__device__ const char* __sv_error_text(cudaError_t status, bool name);
}

// These are the runtime's calls that a kernel may make. Children run one after another, so a stream
// of the device needs no state.
__SV_DEVICE cudaError_t cudaGetLastError() {
    return __sv_child_error(true);
}
__SV_DEVICE cudaError_t cudaPeekAtLastError() {
    return __sv_child_error(false);
}
__SV_DEVICE const char* cudaGetErrorName(cudaError_t status) {
    return __sv_error_text(status, true);
}
__SV_DEVICE const char* cudaGetErrorString(cudaError_t status) {
    return __sv_error_text(status, false);
}
__SV_DEVICE cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
    *stream = cudaStreamFireAndForget;
    return flags == cudaStreamNonBlocking ? cudaSuccess : cudaErrorInvalidValue;
}
__SV_DEVICE cudaError_t cudaStreamDestroy(cudaStream_t) {
    return cudaSuccess;
}

template <class Kernel>
struct __sv_child;

template <class... Parameters>
struct __sv_child<void (*)(Parameters...)> {
    const void* kernel;
    dim3 sizes[2];
    size_t sharedBytes;
    cudaStream_t stream;

    __attribute__((always_inline, host, device)) void operator()(Parameters... values) const {
        void* arguments[] = {(void*)__builtin_addressof(values)..., nullptr};
#if defined(__CUDA_ARCH__)
        __sv_launch_child(__sv_site(), kernel, sizes, sharedBytes, stream, arguments);
#else
        cudaLaunchKernel(*(const void* const*)kernel, sizes[0], sizes[1], arguments, sharedBytes,
                         stream);
#endif
    }
};

#if defined(__CUDA_ARCH__)
#define __SV_KEPT_ON_HOST
#else
#define __SV_KEPT_ON_HOST used
#endif

/// The compiler pass knows a kernel by the fact that no instruction refers to it, so its address is
/// kept in a variable. Clang also lets no device function name it.
template <auto Kernel>
struct __sv_kernel {
    using Child = __sv_child<decltype(Kernel)>;
    static constexpr auto address = Kernel;
};

/// Clang refuses a launch in device code, so the build turns k<<<a, b>>>(x) into $K<k>(a, b)(x),
/// which has the same length. The dollar sign keeps the name apart from any of the program's.
template <auto Kernel>
struct $K : __sv_kernel<Kernel>::Child {
    using Known = __sv_kernel<Kernel>;

    /// The host keeps this function, and with it the kernel's launch stub.
    __attribute__((always_inline, host, device, __SV_KEPT_ON_HOST))
    $K(dim3 grid, dim3 block, size_t sharedBytes = 0, cudaStream_t stream = nullptr)
        : Known::Child{&Known::address, {grid, block}, sharedBytes, stream} {}
};
