// Runs one call of a Thrust algorithm as one launch.
#pragma once
#pragma clang system_header

#include <thrust/system/cuda/detail/util.h>

#include <strideview/thrust_api.h>
#include <thrust/detail/raw_pointer_cast.h>
#include <thrust/detail/raw_reference_cast.h>
#include <thrust/iterator/iterator_traits.h>
#include <thrust/pair.h>
#include <thrust/system/detail/sequential/execution_policy.h>

extern "C" __device__ void __sv_thrust_return(const void* value, size_t bytes);

#define __SV_THRUST_INLINE __attribute__((always_inline)) __host__ __device__

// Gives the result of the first expression in host code, and of the second in device code, where
// Thrust runs an algorithm in the calling thread. The device's compile needs to see the first too,
// or it would not make the kernels that the host launches.
#if defined(__CUDA_ARCH__)
#define __SV_THRUST_EITHER(onHost, onDevice)                                                       \
    [&]() __attribute__((host)) { onHost; };                                                       \
    return onDevice
#else
#define __SV_THRUST_EITHER(onHost, onDevice) return onHost
#endif

namespace thrust {

template <class T>
class device_ptr;
namespace detail {
template <class Pointer>
class normal_iterator;
}

namespace strideview {

/// The policy that runs Thrust's sequential algorithms in a device thread.
struct InThread : system::detail::sequential::execution_policy<InThread> {
    InThread() = default;
    /// Where an algorithm has iterators of several systems, Thrust chooses the one that all convert
    /// to.
    template <class Policy>
    __host__ __device__ InThread(const thrust::execution_policy<Policy>&) {}
};

template <class T, class Input, class Operation>
__host__ __device__ T reducePairwise(Input first, long count, Operation& operation) {
    if (count > 32) {
        T left = strideview::reducePairwise<T>(first, count / 2, operation);
        T right = strideview::reducePairwise<T>(first + count / 2, count - count / 2, operation);
        return operation(left, right);
    }
    T total = thrust::raw_reference_cast(*first);
    for (long index = 1; index < count; ++index) {
        total = operation(total, thrust::raw_reference_cast(first[index]));
    }
    return total;
}

/// A GPU adds in a tree. One long sum of floats would be far less exact than that.
template <class Input, class T, class Operation>
__host__ __device__ std::enable_if_t<
    !std::is_integral_v<T> && std::is_convertible_v<typename iterator_value<Input>::type, T>, T>
reduce(InThread&, Input first, Input last, T start, Operation operation) {
    if (last - first <= 0) {
        return start;
    }
    T total = strideview::reducePairwise<T>(first, last - first, operation);
    return operation(start, total);
}

/// Kernels get plain pointers in place of Thrust's own, which are far slower to build and to check.
template <class T>
struct Plain {
    using type = T;
    static __SV_THRUST_INLINE const T& of(const T& value) { return value; }
    static __SV_THRUST_INLINE const T& back(const T& value) { return value; }
};

template <class T>
struct Plain<device_ptr<T>> {
    using type = T*;
    static __SV_THRUST_INLINE T* of(const device_ptr<T>& pointer) { return pointer.get(); }
    static __SV_THRUST_INLINE device_ptr<T> back(T* pointer) { return device_ptr<T>(pointer); }
};

template <class Pointer>
struct Plain<detail::normal_iterator<Pointer>> {
    using Iterator = detail::normal_iterator<Pointer>;
    using type = typename Plain<Pointer>::type;
    static __SV_THRUST_INLINE type of(const Iterator& at) { return Plain<Pointer>::of(at.base()); }
    static __SV_THRUST_INLINE Iterator back(type at) { return Iterator(Plain<Pointer>::back(at)); }
};

template <class T>
using PlainType = typename Plain<T>::type;

/// Turns what an algorithm has returned for plain pointers into the type that the caller expects.
template <class Wanted, class Found>
Wanted restored(const Found& found, Wanted* = nullptr) {
    if constexpr (std::is_same_v<Wanted, Found>) {
        return found;
    } else {
        return Plain<Wanted>::back(found);
    }
}
template <class Wanted, class First, class Second>
Wanted restored(const pair<First, Second>& found, Wanted* = nullptr) {
    return Wanted(strideview::restored<typename Wanted::first_type>(found.first),
                  strideview::restored<typename Wanted::second_type>(found.second));
}

template <class T>
__attribute__((always_inline)) inline const void* pointerIn(const T& argument) {
    if constexpr (std::is_convertible_v<T, const void*> && std::is_pointer_v<T>) {
        return argument;
    } else {
        return nullptr;
    }
}

/// Where a call's work is queued, and whether the call waits for it.
struct Queue {
    cudaStream_t stream;
    bool waits;
};

template <class Policy>
Queue queueOf(cuda_cub::execution_policy<Policy>& policy) {
    Policy& derived = static_cast<Policy&>(policy);
    return {get_stream(derived), must_perform_optional_stream_synchronization(derived)};
}

template <class Body, class... Arguments>
__global__ void eachElement(long count, Arguments... arguments) {
    const long index = blockIdx.x * 256L + threadIdx.x;
    if (index < count) {
        Body::run(index, arguments...);
    }
}

/// Runs Body::run(index, arguments...) in a thread for each index.
template <class Body, class... Arguments>
void launchEach(const char* function, Queue queue, long count, const Arguments&... arguments) {
    if (count <= 0) {
        return;
    }
    const void* const pointers[]{strideview::pointerIn(Plain<Arguments>::of(arguments))...};
    __cudaThrustBegin(function, pointers, sizeof...(Arguments));
    const long blocks = (count + 255) / 256;
    const long threads = blocks == 1 ? count : 256;
    eachElement<Body, PlainType<Arguments>...>
        <<<blocks, threads, 0, queue.stream>>>(count, Plain<Arguments>::of(arguments)...);
    cuda_cub::throw_on_error(__cudaThrustEnd(queue.stream, queue.waits), function);
}

template <class Algorithm, class... Arguments>
__global__ void inOneThread(Arguments... arguments) {
    if constexpr (std::is_void_v<decltype(Algorithm::run(arguments...))>) {
        Algorithm::run(arguments...);
    } else {
        const auto result = Algorithm::run(arguments...);
        __sv_thrust_return(&result, sizeof result);
    }
}

/// Runs Algorithm::run(arguments...) in one thread, and brings its result to the host.
template <class Result, class Algorithm, class... Arguments>
Result launchSerial(const char* function, Queue queue, const Arguments&... arguments) {
    const void* const pointers[]{strideview::pointerIn(Plain<Arguments>::of(arguments))...};
    __cudaThrustBegin(function, pointers, sizeof...(Arguments));
    inOneThread<Algorithm, PlainType<Arguments>...>
        <<<1, 1, 0, queue.stream>>>(Plain<Arguments>::of(arguments)...);
    cuda_cub::throw_on_error(__cudaThrustEnd(queue.stream, queue.waits || !std::is_void_v<Result>),
                             function);
    if constexpr (!std::is_void_v<Result>) {
        using Found = decltype(Algorithm::run(std::declval<PlainType<Arguments>&>()...));
        return strideview::restored<Result>(*static_cast<const Found*>(__cudaThrustResult()));
    }
}

/// Runs the algorithm for a kernel that has called it. Only the overloads that take a policy can be
/// called there, so for the policy that the others pass on, the code need not be built.
template <class Policy, class Algorithm, class... Arguments>
__host__ __device__ auto runInThread(Algorithm, Arguments&... arguments)
    -> decltype(Algorithm::run(arguments...)) {
    if constexpr (std::is_same_v<Policy, cuda_cub::tag>) {
        __trap();
    } else {
        return Algorithm::run(arguments...);
    }
}

} // namespace strideview
} // namespace thrust

// Names Thrust's own sequential form of an algorithm.
#define __SV_THRUST_ALGORITHM(name)                                                                \
    struct serial_##name {                                                                         \
        template <class... Arguments>                                                              \
        static __SV_THRUST_INLINE auto run(Arguments&... arguments)                                \
            -> decltype(thrust::name(strideview::InThread(), arguments...)) {                      \
            return thrust::name(strideview::InThread(), arguments...);                             \
        }                                                                                          \
    };

// Gives the device system all overloads of an algorithm, which one thread then runs.
#define __SV_THRUST_SERIAL(name)                                                                   \
    namespace thrust::cuda_cub {                                                                   \
    __SV_THRUST_ALGORITHM(name)                                                                    \
    template <class Policy, class... Arguments>                                                    \
    __host__ __device__ auto name(execution_policy<Policy>& policy, Arguments... arguments)        \
        -> decltype(serial_##name::run(arguments...)) {                                            \
        using Result = decltype(serial_##name::run(arguments...));                                 \
        __SV_THRUST_EITHER((strideview::launchSerial<Result, serial_##name>(                       \
                               "thrust::" #name, strideview::queueOf(policy), arguments...)),      \
                           strideview::runInThread<Policy>(serial_##name(), arguments...));        \
    }                                                                                              \
    }
