// What the distribution's execution policies expect of the device system.
#pragma once
#pragma clang system_header

#include <cuda_runtime.h>
#include <thrust/system/cuda/detail/execution_policy.h>
#include <thrust/system/cuda/error.h>
#include <thrust/system_error.h>

#define THRUST_RUNTIME_FUNCTION __host__ __device__

namespace thrust::cuda_cub {

inline __host__ __device__ cudaStream_t default_stream() {
    return nullptr;
}

// A policy that has a stream, or that does not wait, brings overloads of these two.
template <class Policy>
__host__ __device__ cudaStream_t get_stream(execution_policy<Policy>&) {
    return nullptr;
}
template <class Policy>
__host__ __device__ bool must_perform_optional_stream_synchronization(execution_policy<Policy>&) {
    return true;
}

inline void throw_on_error(cudaError_t status, const char* what) {
    if (status != cudaSuccess) {
        cudaGetLastError();
        throw thrust::system_error(status, thrust::cuda_category(), what);
    }
}

} // namespace thrust::cuda_cub

namespace thrust::system::cuda::detail {

inline __device__ void terminate_with_message(const char* message) {
    printf("%s\n", message);
    __trap();
}

} // namespace thrust::system::cuda::detail
