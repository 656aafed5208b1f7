// Allocations of Thrust's device system, and accesses to single elements, as in `d[3] = 1`.
#pragma once
#pragma clang system_header

#include <strideview/thrust_launch.h>
#include <thrust/iterator/iterator_traits.h>
#include <thrust/system/cuda/detail/cross_system.h>
#include <thrust/system/detail/bad_alloc.h>

namespace thrust::strideview {

enum class MemoryKind { Device, Managed, Pinned };

inline void* allocate(MemoryKind kind, std::size_t bytes) {
    void* pointer = nullptr;
    __cudaThrustAllocates("thrust::malloc", bytes);
    const cudaError_t status = kind == MemoryKind::Device    ? cudaMalloc(&pointer, bytes)
                               : kind == MemoryKind::Managed ? cudaMallocManaged(&pointer, bytes)
                                                             : cudaMallocHost(&pointer, bytes);
    __cudaThrustEnd(nullptr, false);
    if (status != cudaSuccess) {
        cudaGetLastError();
        throw system::detail::bad_alloc(cuda_category().message(status));
    }
    return pointer;
}

inline void release(MemoryKind kind, void* pointer) {
    cuda_cub::throw_on_error(kind == MemoryKind::Pinned ? cudaFreeHost(pointer) : cudaFree(pointer),
                             "thrust::free");
}

template <class T>
void copyElements(const char* function, T* to, const T* from, std::size_t count,
                  cudaStream_t stream = nullptr) {
    cuda_cub::throw_on_error(__cudaThrustCopy(function, to, from, count, sizeof(T), stream),
                             function);
}

template <class T>
T download(const T* element) {
    union Room {
        Room() {}
        ~Room() {}
        T value;
    } room;
    strideview::copyElements("thrust::get_value", &room.value, element, 1);
    return room.value;
}

template <class Pointer>
inline constexpr bool pointsToDevice =
    std::is_convertible_v<typename iterator_system<Pointer>::type, cuda_cub::tag>;

template <class To, class From>
void assignFromHost(To to, From from) {
    using Target = typename iterator_value<To>::type;
    using Source = typename iterator_value<From>::type;
    const char* function = "thrust::assign_value";
    if constexpr (std::is_same_v<Target, Source> && pointsToDevice<From>) {
        strideview::copyElements<Target>(function, thrust::raw_pointer_cast(to),
                                         thrust::raw_pointer_cast(from), 1);
    } else if constexpr (pointsToDevice<From>) {
        const Target value = strideview::download(thrust::raw_pointer_cast(from));
        strideview::copyElements(function, thrust::raw_pointer_cast(to), &value, 1);
    } else {
        const Target value = *from;
        strideview::copyElements(function, thrust::raw_pointer_cast(to), &value, 1);
    }
}

} // namespace thrust::strideview

namespace thrust::cuda_cub {

template <class Policy>
__host__ __device__ void* malloc(execution_policy<Policy>&, std::size_t bytes) {
    __SV_THRUST_EITHER(strideview::allocate(strideview::MemoryKind::Device, bytes),
                       ::malloc(bytes));
}

template <class Policy, class Pointer>
__host__ __device__ void free(execution_policy<Policy>&, Pointer pointer) {
    void* plain = thrust::raw_pointer_cast(pointer);
    __SV_THRUST_EITHER(strideview::release(strideview::MemoryKind::Device, plain), ::free(plain));
}

template <class Policy, class Pointer>
__host__ __device__ typename iterator_value<Pointer>::type get_value(execution_policy<Policy>&,
                                                                     Pointer pointer) {
    __SV_THRUST_EITHER(strideview::download(thrust::raw_pointer_cast(pointer)),
                       *thrust::raw_pointer_cast(pointer));
}

template <class Policy, class To, class From>
__host__ __device__ void assign_value(execution_policy<Policy>&, To to, From from) {
    __SV_THRUST_EITHER(strideview::assignFromHost(to, from),
                       void(*thrust::raw_pointer_cast(to) = *thrust::raw_pointer_cast(from)));
}

template <class Policy, class First, class Second>
__host__ __device__ void iter_swap(execution_policy<Policy>& policy, First first, Second second) {
    const auto kept = cuda_cub::get_value(policy, first);
    cuda_cub::assign_value(policy, first, second);
    cuda_cub::assign_value(policy, second, &kept);
}

} // namespace thrust::cuda_cub
