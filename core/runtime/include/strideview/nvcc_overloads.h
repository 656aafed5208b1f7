// Where NVIDIA's header has a fixed set of overloads, this one has a template, so a call that nvcc
// refuses still runs. These declarations let the template find out whether it is such a call.
#pragma once

// The compiler pass removes the calls of these two, and reports the user's line.
extern "C" {
__attribute__((host, device)) void __sv_no_overload(const char* function) noexcept;
__attribute__((host, device)) void __sv_removed(const char* function) noexcept;
}

#define __SV_TAKES(...) __attribute__((host, device)) static __VA_ARGS__;
#define __SV_TAKES_PAIRS(A, B)                                                                     \
    __SV_TAKES(void of(A, A))                                                                      \
    __SV_TAKES(void of(A, B)) __SV_TAKES(void of(B, A)) __SV_TAKES(void of(B, B))
#define __SV_TAKES_SIGNS(T) __SV_TAKES(T of(T)) __SV_TAKES(unsigned T of(unsigned T))
#define __SV_TAKES_POINTERS(A, B) __SV_TAKES(void of(const A*)) __SV_TAKES(void of(const B*))

// clang-format off
struct __sv_min_overloads {
    __SV_TAKES_PAIRS(int, unsigned) __SV_TAKES_PAIRS(long, unsigned long)
    __SV_TAKES_PAIRS(long long, unsigned long long) __SV_TAKES_PAIRS(float, double)
};
struct __sv_shuffle_overloads {
    __SV_TAKES_SIGNS(int) __SV_TAKES_SIGNS(long) __SV_TAKES_SIGNS(long long)
    __SV_TAKES(float of(float)) __SV_TAKES(double of(double))
};
struct __sv_reduce_overloads {
    __SV_TAKES_SIGNS(int)
};
struct __sv_bitwise_overloads {
    __SV_TAKES(unsigned of(unsigned))
};
struct __sv_load_overloads {
    __SV_TAKES(void of(const char*)) __SV_TAKES_POINTERS(signed char, unsigned char)
    __SV_TAKES_POINTERS(short, unsigned short) __SV_TAKES_POINTERS(int, unsigned)
    __SV_TAKES_POINTERS(long, unsigned long) __SV_TAKES_POINTERS(long long, unsigned long long)
    __SV_TAKES_POINTERS(char2, uchar2) __SV_TAKES_POINTERS(char4, uchar4)
    __SV_TAKES_POINTERS(short2, ushort2) __SV_TAKES_POINTERS(short4, ushort4)
    __SV_TAKES_POINTERS(int2, uint2) __SV_TAKES_POINTERS(int4, uint4)
    __SV_TAKES_POINTERS(longlong2, ulonglong2) __SV_TAKES_POINTERS(float, double)
    __SV_TAKES_POINTERS(float2, double2) __SV_TAKES(void of(const float4*))
};
// clang-format on

template <class Enabled, class Overloads, class First, class... Rest>
struct __sv_resolve {
    static constexpr bool found = false;
    using Result = First;
};
template <class Overloads, class First, class... Rest>
struct __sv_resolve<decltype(void(Overloads::of(std::declval<First>(), std::declval<Rest>()...))),
                    Overloads, First, Rest...> {
    static constexpr bool found = true;
    using Result = decltype(Overloads::of(std::declval<First>(), std::declval<Rest>()...));
};

/// What the overload for these arguments returns, or the first argument's type if there is none.
template <class Overloads, class... Arguments>
using __sv_result = typename __sv_resolve<void, Overloads, Arguments...>::Result;

#define __SV_REQUIRE_OVERLOAD(name, ...)                                                           \
    if constexpr (!__sv_resolve<void, __VA_ARGS__>::found) {                                       \
        __sv_no_overload(#name);                                                                   \
    }
