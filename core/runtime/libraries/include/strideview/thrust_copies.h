// Thrust's copies to, from and within the device.
#pragma once
#pragma clang system_header

#include <iterator>
#include <memory>
#include <strideview/thrust_elementwise.h>
#include <strideview/thrust_memory.h>
#include <thrust/distance.h>
#include <thrust/type_traits/is_contiguous_iterator.h>

namespace thrust::strideview {

template <class Policy>
inline constexpr bool isDevicePolicy =
    std::is_base_of_v<cuda_cub::execution_policy<Policy>, Policy>;

/// Which ends of a copy a policy puts on the device.
template <class Policy>
struct Ends {
    static constexpr bool fromDevice = true;
    static constexpr bool toDevice = true;
};
template <class From, class To>
struct Ends<cuda_cub::cross_system<From, To>> {
    static constexpr bool fromDevice = isDevicePolicy<From>;
    static constexpr bool toDevice = isDevicePolicy<To>;
};

/// Room for elements on their way between iterators that a copy of bytes cannot serve.
template <class T, bool onDevice>
struct Staging {
    explicit Staging(long count)
        : elements(static_cast<T*>(onDevice ? allocate(MemoryKind::Device, count * sizeof(T))
                                            : ::operator new(count * sizeof(T)))) {}
    Staging(const Staging&) = delete;
    ~Staging() { onDevice ? void(cudaFree(elements)) : ::operator delete(elements); }

    T* elements;
};

template <bool fromDevice, bool toDevice, class Input, class Output>
Output copyFromHost(Queue queue, Input input, long count, Output output) {
    using Source = typename iterator_value<Input>::type;
    constexpr bool packedInput = is_contiguous_iterator<Input>::value;
    constexpr bool packedOutput = is_contiguous_iterator<Output>::value;
    using Target = std::conditional_t<packedOutput, typename iterator_value<Output>::type, Source>;
    if (count <= 0) {
        return output;
    }
    if constexpr (packedInput && packedOutput && std::is_same_v<Source, Target> &&
                  (fromDevice != toDevice || std::is_trivially_copyable_v<Source>)) {
        strideview::copyElements<Source>("thrust::copy", thrust::raw_pointer_cast(&*output),
                                         thrust::raw_pointer_cast(&*input), count, queue.stream);
        return output + count;
    } else if constexpr (fromDevice && toDevice) {
        strideview::launchEach<Assign>("thrust::copy", queue, count, input, output);
        return output + count;
    } else if constexpr (fromDevice && packedInput) {
        const Staging<Source, false> staged(count);
        strideview::copyFromHost<true, false>(queue, input, count, staged.elements);
        for (long index = 0; index < count; ++index, ++output) {
            *output = staged.elements[index];
        }
        return output;
    } else if constexpr (fromDevice || !packedOutput) {
        const Staging<Source, true> staged(count);
        strideview::copyFromHost<fromDevice, true>(queue, input, count, staged.elements);
        return strideview::copyFromHost<true, toDevice>(queue, staged.elements, count, output);
    } else {
        const Staging<Target, false> staged(count);
        for (long index = 0; index < count; ++index, ++input) {
            ::new (static_cast<void*>(staged.elements + index)) Target(*input);
        }
        return strideview::copyFromHost<false, true>(queue, staged.elements, count, output);
    }
}

template <class Input, class Output>
__host__ __device__ Output copyInThread(Input input, long count, Output output) {
    for (long index = 0; index < count; ++index, ++input, ++output) {
        *output = *input;
    }
    return output;
}

} // namespace thrust::strideview

namespace thrust::cuda_cub {

template <class Policy, class Input, class Size, class Output>
__host__ __device__ Output copy_n(execution_policy<Policy>& policy, Input input, Size count,
                                  Output output) {
    using Ends = strideview::Ends<Policy>;
    __SV_THRUST_EITHER((strideview::copyFromHost<Ends::fromDevice, Ends::toDevice>(
                           strideview::queueOf(policy), input, count, output)),
                       strideview::copyInThread(input, count, output));
}

template <class Policy, class Input, class Output>
__host__ __device__ Output copy(execution_policy<Policy>& policy, Input first, Input last,
                                Output output) {
    return cuda_cub::copy_n(policy, first, thrust::distance(first, last), output);
}

} // namespace thrust::cuda_cub
