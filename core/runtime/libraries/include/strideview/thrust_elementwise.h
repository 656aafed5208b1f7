// The Thrust algorithms that take a thread for each element, so that races in functors are found.
#pragma once
#pragma clang system_header

#include <strideview/thrust_launch.h>
#include <thrust/detail/raw_reference_cast.h>
#include <thrust/iterator/iterator_traits.h>

namespace thrust::strideview {

struct Visit {
    template <class Input, class Function>
    static __SV_THRUST_INLINE void run(long index, Input& input, Function& function) {
        function(thrust::raw_reference_cast(input[index]));
    }
};

struct Assign {
    template <class Input, class Output>
    static __SV_THRUST_INLINE void run(long index, Input& input, Output& output) {
        output[index] = input[index];
    }
};

struct Transform {
    template <class Input, class Output, class Function>
    static __SV_THRUST_INLINE void run(long index, Input& input, Output& output,
                                       Function& function) {
        output[index] = function(thrust::raw_reference_cast(input[index]));
    }
    template <class Left, class Right, class Output, class Function>
    static __SV_THRUST_INLINE void run(long index, Left& left, Right& right, Output& output,
                                       Function& function) {
        output[index] = function(thrust::raw_reference_cast(left[index]),
                                 thrust::raw_reference_cast(right[index]));
    }
};

/// Keeps a value as it is, even if it is one of Thrust's pointers.
template <class T>
struct Value {
    T value;
};

struct Fill {
    template <class Output, class T>
    static __SV_THRUST_INLINE void run(long index, Output& output, Value<T>& filler) {
        output[index] = filler.value;
    }
};

struct Construct {
    template <class Output, class T>
    static __SV_THRUST_INLINE void run(long index, Output& output, Value<T>& filler) {
        using Element = typename iterator_value<Output>::type;
        if constexpr (std::is_trivially_copy_assignable_v<Element>) {
            output[index] = Element(filler.value);
        } else {
            ::new (static_cast<void*>(thrust::raw_pointer_cast(&output[index])))
                Element(filler.value);
        }
    }
};

struct Generate {
    template <class Output, class Function>
    static __SV_THRUST_INLINE void run(long index, Output& output, Function& function) {
        output[index] = function();
    }
};

struct Tabulate {
    template <class Output, class Function>
    static __SV_THRUST_INLINE void run(long index, Output& output, Function& function) {
        output[index] = function(index);
    }
};

struct Sequence {
    template <class Output, class T>
    static __SV_THRUST_INLINE void run(long index, Output& output, T& first, T& step) {
        if constexpr (std::is_arithmetic_v<T>) {
            output[index] = first + step * static_cast<T>(index);
        } else {
            output[index] = first + step * index;
        }
    }
};

template <class Body, class... Arguments>
__host__ __device__ void loopOver(long count, Arguments&... arguments) {
    for (long index = 0; index < count; ++index) {
        Body::run(index, arguments...);
    }
}

template <class Body, class Policy, class... Arguments>
__host__ __device__ void each(const char* function, cuda_cub::execution_policy<Policy>& policy,
                              long count, Arguments... arguments) {
    __SV_THRUST_EITHER(
        strideview::launchEach<Body>(function, strideview::queueOf(policy), count, arguments...),
        strideview::loopOver<Body>(count, arguments...));
}

} // namespace thrust::strideview

namespace thrust::cuda_cub {

template <class Policy, class Input, class Function>
__host__ __device__ Input for_each(execution_policy<Policy>& policy, Input first, Input last,
                                   Function function) {
    strideview::each<strideview::Visit>("thrust::for_each", policy, last - first, first, function);
    return last;
}

template <class Policy, class Input, class Size, class Function>
__host__ __device__ Input for_each_n(execution_policy<Policy>& policy, Input first, Size count,
                                     Function function) {
    strideview::each<strideview::Visit>("thrust::for_each_n", policy, count, first, function);
    return first + count;
}

template <class Policy, class Input, class Output, class Function>
__host__ __device__ Output transform(execution_policy<Policy>& policy, Input first, Input last,
                                     Output output, Function function) {
    strideview::each<strideview::Transform>("thrust::transform", policy, last - first, first,
                                            output, function);
    return output + (last - first);
}

template <class Policy, class Left, class Right, class Output, class Function>
__host__ __device__ Output transform(execution_policy<Policy>& policy, Left first, Left last,
                                     Right right, Output output, Function function) {
    strideview::each<strideview::Transform>("thrust::transform", policy, last - first, first, right,
                                            output, function);
    return output + (last - first);
}

#define __SV_THRUST_FILLING(name, Body, Parameter, argument)                                       \
    template <class Policy, class Output, class T>                                                 \
    __host__ __device__ void name(execution_policy<Policy>& policy, Output first, Output last,     \
                                  Parameter with) {                                                \
        strideview::each<strideview::Body>("thrust::" #name, policy, last - first, first,          \
                                           argument);                                              \
    }                                                                                              \
    template <class Policy, class Output, class Size, class T>                                     \
    __host__ __device__ Output name##_n(execution_policy<Policy>& policy, Output first,            \
                                        Size count, Parameter with) {                              \
        strideview::each<strideview::Body>("thrust::" #name "_n", policy, count, first, argument); \
        return first + count;                                                                      \
    }
__SV_THRUST_FILLING(fill, Fill, const T&, strideview::Value<T>{with})
__SV_THRUST_FILLING(uninitialized_fill, Construct, const T&, strideview::Value<T>{with})
__SV_THRUST_FILLING(generate, Generate, T, with)
#undef __SV_THRUST_FILLING

template <class Policy, class Output, class Function>
__host__ __device__ void tabulate(execution_policy<Policy>& policy, Output first, Output last,
                                  Function function) {
    strideview::each<strideview::Tabulate>("thrust::tabulate", policy, last - first, first,
                                           function);
}

// Thrust passes the shorter overloads on to this one.
template <class Policy, class Output, class T>
__host__ __device__ void sequence(execution_policy<Policy>& policy, Output first, Output last,
                                  T start, T step) {
    strideview::each<strideview::Sequence>("thrust::sequence", policy, last - first, first, start,
                                           step);
}

} // namespace thrust::cuda_cub
