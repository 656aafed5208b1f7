// The maths functions that CUDA adds to C's.
#pragma once

// min and max are templates, so that overload resolution prefers a program's own versions and those
// of the standard library.
template <class A, class B>
using __sv_common =
    std::enable_if_t<!std::is_class_v<A> && !std::is_class_v<B> && !std::is_pointer_v<A>,
                     decltype(A() + B())>;

template <class A, class B>
__SV_BOTH __sv_common<A, B> min(A first, B second) {
    const __sv_common<A, B> a = first, b = second;
    return b < a || a != a ? b : a;
}
template <class A, class B>
__SV_BOTH __sv_common<A, B> max(A first, B second) {
    const __sv_common<A, B> a = first, b = second;
    return b > a || a != a ? b : a;
}
__SV_BOTH unsigned umin(unsigned a, unsigned b) {
    return min(a, b);
}
__SV_BOTH unsigned umax(unsigned a, unsigned b) {
    return max(a, b);
}
__SV_BOTH long long llmin(long long a, long long b) {
    return min(a, b);
}
__SV_BOTH long long llmax(long long a, long long b) {
    return max(a, b);
}
__SV_BOTH unsigned long long ullmin(unsigned long long a, unsigned long long b) {
    return min(a, b);
}
__SV_BOTH unsigned long long ullmax(unsigned long long a, unsigned long long b) {
    return max(a, b);
}

/// Finds the x for which erfc(x) equals `value`, by bisection.
static inline __host__ __device__ double __sv_erfcinv(double value) {
    if (!(value > 0 && value < 2)) {
        return value == 0 ? INFINITY : value == 2 ? -INFINITY : NAN;
    }
    double low = -28, high = 28;
    for (int round = 0; round < 80 && value != 1; ++round) {
        (erfc((low + high) / 2) > value ? low : high) = (low + high) / 2;
    }
    return (low + high) / 2;
}

// These are computed in double precision. They are templates, so that the C library's function of
// the same name is preferred where there is one.
#define __SV_MATHS(name, result)                                                                   \
    template <class = void>                                                                        \
    __SV_BOTH double name(double x) {                                                              \
        return (result);                                                                           \
    }                                                                                              \
    template <class = void>                                                                        \
    __SV_BOTH float name##f(float x) {                                                             \
        return (float)name<>(x);                                                                   \
    }
__SV_MATHS(rsqrt, 1 / sqrt(x))
__SV_MATHS(rcbrt, 1 / cbrt(x))
__SV_MATHS(sinpi, x == trunc(x) ? 0 * x : sin(M_PI * remainder(x, 2.0)))
__SV_MATHS(cospi, fabs(remainder(x, 1.0)) == 0.5 ? 0 : cos(M_PI * remainder(x, 2.0)))
__SV_MATHS(normcdf, erfc(-x* M_SQRT1_2) / 2)
__SV_MATHS(normcdfinv, -M_SQRT2* __sv_erfcinv(2 * x))
__SV_MATHS(erfcinv, __sv_erfcinv(x))
__SV_MATHS(erfinv, __sv_erfcinv(1 - x))
__SV_MATHS(erfcx, exp(x* x) * erfc(x))

#define __SV_NORMS(T, f)                                                                           \
    __SV_DEVICE T norm3d##f(T a, T b, T c) {                                                       \
        return hypot##f(hypot##f(a, b), c);                                                        \
    }                                                                                              \
    __SV_DEVICE T norm4d##f(T a, T b, T c, T d) {                                                  \
        return hypot##f(norm3d##f(a, b, c), d);                                                    \
    }                                                                                              \
    __SV_DEVICE T rhypot##f(T a, T b) {                                                            \
        return 1 / hypot##f(a, b);                                                                 \
    }                                                                                              \
    __SV_DEVICE T rnorm3d##f(T a, T b, T c) {                                                      \
        return 1 / norm3d##f(a, b, c);                                                             \
    }                                                                                              \
    __SV_DEVICE T rnorm4d##f(T a, T b, T c, T d) {                                                 \
        return 1 / norm4d##f(a, b, c, d);                                                          \
    }                                                                                              \
    __SV_DEVICE void sincospi##f(T x, T* sine, T* cosine) {                                        \
        *sine = sinpi##f<>(x);                                                                     \
        *cosine = cospi##f<>(x);                                                                   \
    }
__SV_NORMS(float, f)
__SV_NORMS(double, )
__SV_DEVICE void sincos(float x, float* sine, float* cosine) {
    sincosf(x, sine, cosine);
}
__SV_DEVICE float frexp(float x, int* exponent) {
    return frexpf(x, exponent);
}
__SV_DEVICE float modf(float x, float* whole) {
    return modff(x, whole);
}
__SV_DEVICE float fdividef(float a, float b) {
    return a / b;
}

// On a GPU these are faster and less exact than the ordinary functions. Here they are the same.
__SV_DEVICE float __sinf(float x) {
    return sinf(x);
}
__SV_DEVICE float __cosf(float x) {
    return cosf(x);
}
__SV_DEVICE float __tanf(float x) {
    return tanf(x);
}
__SV_DEVICE float __tanhf(float x) {
    return tanhf(x);
}
__SV_DEVICE float __expf(float x) {
    return expf(x);
}
__SV_DEVICE float __exp10f(float x) {
    return exp10f(x);
}
__SV_DEVICE float __logf(float x) {
    return logf(x);
}
__SV_DEVICE float __log2f(float x) {
    return log2f(x);
}
__SV_DEVICE float __log10f(float x) {
    return log10f(x);
}
__SV_DEVICE float __powf(float a, float b) {
    return powf(a, b);
}
__SV_DEVICE float __fdividef(float a, float b) {
    return a / b;
}
__SV_DEVICE float __saturatef(float x) {
    return x > 1 ? 1 : x > 0 ? x : 0;
}
__SV_DEVICE void __sincosf(float x, float* sine, float* cosine) {
    sincosf(x, sine, cosine);
}

#define CUDART_PI M_PI
#define CUDART_PI_F ((float)M_PI)
#define CUDART_PIO2 M_PI_2
#define CUDART_PIO2_F ((float)M_PI_2)
#define CUDART_SQRT_TWO M_SQRT2
#define CUDART_SQRT_TWO_F ((float)M_SQRT2)
#define CUDART_INF HUGE_VAL
#define CUDART_INF_F HUGE_VALF
#define CUDART_NAN ((double)NAN)
#define CUDART_NAN_F NAN
#define CUDART_MAX_NORMAL_F __FLT_MAX__
