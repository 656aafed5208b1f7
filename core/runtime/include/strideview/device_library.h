// The functions of the C library that a kernel may call. The maths functions are those of the
// host's C library. The compiler pass redirects calls of the others to the simulator.
#pragma once

#include <stddef.h>

#define __SV_UNARY(name)                                                                           \
    __device__ double name(double) noexcept;                                                       \
    __device__ float name##f(float) noexcept;
#define __SV_BINARY(name)                                                                          \
    __device__ double name(double, double) noexcept;                                               \
    __device__ float name##f(float, float) noexcept;
#define __SV_WITH(name, Second)                                                                    \
    __device__ double name(double, Second) noexcept;                                               \
    __device__ float name##f(float, Second) noexcept;
#define __SV_GIVING(name, Result)                                                                  \
    __device__ Result name(double) noexcept;                                                       \
    __device__ Result name##f(float) noexcept;

extern "C" {
// clang-format off
__SV_UNARY(acos) __SV_UNARY(acosh) __SV_UNARY(asin) __SV_UNARY(asinh) __SV_UNARY(atan)
__SV_UNARY(atanh) __SV_UNARY(cbrt) __SV_UNARY(ceil) __SV_UNARY(cos) __SV_UNARY(cosh)
__SV_UNARY(erf) __SV_UNARY(erfc) __SV_UNARY(exp) __SV_UNARY(exp10) __SV_UNARY(exp2)
__SV_UNARY(expm1) __SV_UNARY(fabs) __SV_UNARY(floor) __SV_UNARY(j0) __SV_UNARY(j1)
__SV_UNARY(lgamma) __SV_UNARY(log) __SV_UNARY(log10) __SV_UNARY(log1p) __SV_UNARY(log2)
__SV_UNARY(logb) __SV_UNARY(nearbyint) __SV_UNARY(rint) __SV_UNARY(round) __SV_UNARY(sin)
__SV_UNARY(sinh) __SV_UNARY(sqrt) __SV_UNARY(tan) __SV_UNARY(tanh) __SV_UNARY(tgamma)
__SV_UNARY(trunc) __SV_UNARY(y0) __SV_UNARY(y1)
__SV_BINARY(atan2) __SV_BINARY(copysign) __SV_BINARY(fdim) __SV_BINARY(fmax) __SV_BINARY(fmin)
__SV_BINARY(fmod) __SV_BINARY(hypot) __SV_BINARY(nextafter) __SV_BINARY(pow) __SV_BINARY(remainder)
__SV_WITH(ldexp, int) __SV_WITH(scalbn, int) __SV_WITH(scalbln, long)
__SV_GIVING(ilogb, int) __SV_GIVING(lrint, long) __SV_GIVING(lround, long)
__SV_GIVING(llrint, long long) __SV_GIVING(llround, long long)
__SV_GIVING(__isnan, int) __SV_GIVING(__isinf, int) __SV_GIVING(__finite, int)
__SV_GIVING(__signbit, int)
__device__ double fma(double, double, double) noexcept;
// clang-format on
__device__ float fmaf(float, float, float) noexcept;
__device__ double jn(int, double) noexcept;
__device__ float jnf(int, float) noexcept;
__device__ double yn(int, double) noexcept;
__device__ float ynf(int, float) noexcept;
__device__ double nan(const char*) noexcept;
__device__ float nanf(const char*) noexcept;
__device__ int abs(int) noexcept;
__device__ long labs(long) noexcept;
__device__ long long llabs(long long) noexcept;

__device__ int printf(const char*, ...);
__device__ void* malloc(size_t) noexcept;
__device__ void free(void*) noexcept;
__device__ void* memcpy(void*, const void*, size_t) noexcept;
__device__ void* memset(void*, int, size_t) noexcept;
__device__ long clock() noexcept;
__device__ void __assert_fail(const char*, const char*, unsigned, const char*) noexcept
    __attribute__((noreturn));
}

__SV_DEVICE long abs(long x) noexcept {
    return x < 0 ? -x : x;
}
__SV_DEVICE long long abs(long long x) noexcept {
    return x < 0 ? -x : x;
}

// These functions store a result through a pointer. They are defined here so that the store is
// checked, which it would not be inside the C library.
#define __SV_SPLITTING(T, f)                                                                       \
    __SV_DEVICE T frexp##f(T x, int* exponent) noexcept {                                          \
        int power = 0;                                                                             \
        const T fraction = __builtin_frexp##f(x, &power);                                          \
        *exponent = power;                                                                         \
        return fraction;                                                                           \
    }                                                                                              \
    __SV_DEVICE T remquo##f(T x, T y, int* quotient) noexcept {                                    \
        int lowBits = 0;                                                                           \
        const T rest = __builtin_remquo##f(x, y, &lowBits);                                        \
        *quotient = lowBits;                                                                       \
        return rest;                                                                               \
    }                                                                                              \
    __SV_DEVICE T modf##f(T x, T* whole) noexcept {                                                \
        *whole = trunc##f(x);                                                                      \
        return copysign##f(__builtin_isinf(x) ? 0 : x - trunc##f(x), x);                           \
    }                                                                                              \
    __SV_DEVICE void sincos##f(T x, T* sine, T* cosine) noexcept {                                 \
        *sine = sin##f(x);                                                                         \
        *cosine = cos##f(x);                                                                       \
    }
__SV_SPLITTING(float, f)
__SV_SPLITTING(double, )

__SV_DEVICE float frexp(float x, int* exponent) noexcept {
    return frexpf(x, exponent);
}
__SV_DEVICE float modf(float x, float* whole) noexcept {
    return modff(x, whole);
}
__SV_DEVICE float remquo(float x, float y, int* quotient) noexcept {
    return remquof(x, y, quotient);
}
