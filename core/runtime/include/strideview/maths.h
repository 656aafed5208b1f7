// The maths functions that CUDA adds to C's.
#pragma once

// min and max are templates, so that overload resolution prefers a program's own versions and those
// of the standard library. They skip a NaN, and take -0 to be less than 0.
template <class A, class B>
using __sv_common =
    std::enable_if_t<!std::is_class_v<A> && !std::is_class_v<B> && !std::is_pointer_v<A>,
                     decltype(A() + B())>;

template <class A, class B>
__SV_BOTH __sv_common<A, B> min(A first, B second) {
    if constexpr (!__is_same(A, B)) {
        __SV_REQUIRE_OVERLOAD(min, __sv_min_overloads, A, B)
    }
    const __sv_common<A, B> a = first, b = second;
    return b < a || a != a ||
                   (__is_floating_point(decltype(a)) && a == b && __builtin_signbit((double)b))
               ? b
               : a;
}
template <class A, class B>
__SV_BOTH __sv_common<A, B> max(A first, B second) {
    if constexpr (!__is_same(A, B)) {
        __SV_REQUIRE_OVERLOAD(max, __sv_min_overloads, A, B)
    }
    const __sv_common<A, B> a = first, b = second;
    return b > a || a != a ||
                   (__is_floating_point(decltype(a)) && a == b && __builtin_signbit((double)a))
               ? b
               : a;
}
template <class = void>
__SV_BOTH unsigned umin(unsigned a, unsigned b) {
    return min(a, b);
}
template <class = void>
__SV_BOTH unsigned umax(unsigned a, unsigned b) {
    return max(a, b);
}
template <class = void>
__SV_BOTH long long llmin(long long a, long long b) {
    return min(a, b);
}
template <class = void>
__SV_BOTH long long llmax(long long a, long long b) {
    return max(a, b);
}
template <class = void>
__SV_BOTH unsigned long long ullmin(unsigned long long a, unsigned long long b) {
    return min(a, b);
}
template <class = void>
__SV_BOTH unsigned long long ullmax(unsigned long long a, unsigned long long b) {
    return max(a, b);
}

// The simulator's library has these. Without the prefix they could clash with a program's own.
extern "C" {
__attribute__((host, device)) double __gpu_erfcinv(double) noexcept;
__attribute__((host, device)) double __gpu_erfinv(double) noexcept;
__attribute__((host, device)) double __gpu_erfcx(double) noexcept;
__attribute__((host, device)) double __gpu_cyl_bessel_i(int order, double) noexcept;
}

// A float has an overload of its own, and any other number is taken as a double.
template <class T>
using __sv_if_float = std::enable_if_t<__is_same(T, float), int>;
#define __SV_FOR_FLOAT(name)                                                                       \
    template <class T, __sv_if_float<T> = 0>                                                       \
    __SV_BOTH float name(T x) {                                                                    \
        return name##f(x);                                                                         \
    }
__SV_FOR_FLOAT(exp10)
__SV_FOR_FLOAT(j0)
__SV_FOR_FLOAT(j1)
__SV_FOR_FLOAT(y0)
__SV_FOR_FLOAT(y1)

// These are computed in double precision. They are templates, so that the C library's function of
// the same name is preferred where there is one.
#define __SV_MATHS(name, result)                                                                   \
    template <class = void>                                                                        \
    __SV_BOTH double name(double x) {                                                              \
        return (result);                                                                           \
    }                                                                                              \
    template <class = void>                                                                        \
    __SV_BOTH float name##f(float x) {                                                             \
        return (float)name<>((double)x);                                                           \
    }                                                                                              \
    __SV_FOR_FLOAT(name)
__SV_MATHS(rsqrt, 1 / sqrt(x))
__SV_MATHS(rcbrt, 1 / cbrt(x))
__SV_MATHS(sinpi, x == trunc(x) ? 0 * x : sin(M_PI * remainder(x, 2.0)))
__SV_MATHS(cospi, fabs(remainder(x, 1.0)) == 0.5 ? 0 : cos(M_PI * remainder(x, 2.0)))
__SV_MATHS(normcdf, erfc(-x* M_SQRT1_2) / 2)
__SV_MATHS(normcdfinv, 0 - M_SQRT2 * __gpu_erfcinv(2 * x))
__SV_MATHS(erfcinv, __gpu_erfcinv(x))
__SV_MATHS(erfinv, __gpu_erfinv(x))
__SV_MATHS(erfcx, __gpu_erfcx(x))
__SV_MATHS(cyl_bessel_i0, __gpu_cyl_bessel_i(0, x))
__SV_MATHS(cyl_bessel_i1, __gpu_cyl_bessel_i(1, x))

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
    template <class = void>                                                                        \
    __SV_DEVICE T norm##f(int count, const T* values) {                                            \
        T length = 0;                                                                              \
        for (int index = 0; index < count; ++index) {                                              \
            length = hypot##f(length, values[index]);                                              \
        }                                                                                          \
        return length;                                                                             \
    }                                                                                              \
    template <class = void>                                                                        \
    __SV_DEVICE T rnorm##f(int count, const T* values) {                                           \
        return 1 / norm##f<>(count, values);                                                       \
    }
__SV_NORMS(float, f)
__SV_NORMS(double, )

#define __SV_SINCOSPI(name, T)                                                                     \
    template <class = void>                                                                        \
    __SV_BOTH void name(T x, T* sine, T* cosine) {                                                 \
        *sine = (T)sinpi<>((double)x);                                                             \
        *cosine = (T)cospi<>((double)x);                                                           \
    }
__SV_SINCOSPI(sincospi, double)
__SV_SINCOSPI(sincospi, float)
__SV_SINCOSPI(sincospif, float)
template <class = void>
__SV_BOTH void sincos(float x, float* sine, float* cosine) {
    sincosf(x, sine, cosine);
}
template <class T, __sv_if_float<T> = 0>
__SV_BOTH float jn(int order, T x) {
    return jnf(order, x);
}
template <class T, __sv_if_float<T> = 0>
__SV_BOTH float yn(int order, T x) {
    return ynf(order, x);
}
__SV_DEVICE double fdivide(double a, double b) {
    return a / b;
}
__SV_DEVICE float fdividef(float a, float b) {
    return a / b;
}

// On a GPU these are faster and less exact than the ordinary functions. Here they differ from those
// only where a GPU's result is far off. It counts an angle in turns, and as a float.
__SV_DEVICE float __sv_angle(float x) {
    return fabsf(x) < 1024 ? x : (float)(2 * M_PI) * remainderf(x * (float)(M_1_PI / 2), 1);
}
__SV_DEVICE float __sinf(float x) {
    return sinf(__sv_angle(x));
}
__SV_DEVICE float __cosf(float x) {
    return cosf(__sv_angle(x));
}
__SV_DEVICE float __tanf(float x) {
    return tanf(__sv_angle(x));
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
    // It goes by way of the logarithm of a.
    return (a > 0 && a != 1 && a < HUGE_VALF) ? powf(a, b) : exp2f(b * log2f(a));
}
__SV_DEVICE float __fdividef(float a, float b) {
    return a / (fabsf(b) > 0x1p126f ? b * HUGE_VALF : b);
}
__SV_DEVICE float __saturatef(float x) {
    return x > 1 ? 1 : x > 0 ? x : 0;
}
__SV_DEVICE void __sincosf(float x, float* sine, float* cosine) {
    sincosf(__sv_angle(x), sine, cosine);
}

// The best known of the constants in math_constants.h work without that header.
#define CUDART_PI M_PI
#define CUDART_PI_F ((float)M_PI)
#define CUDART_PIO2 M_PI_2
#define CUDART_PIO2_F ((float)M_PI_2)
#define CUDART_SQRT_TWO M_SQRT2
#define CUDART_SQRT_TWO_F ((float)M_SQRT2)
#define CUDART_INF HUGE_VAL
#define CUDART_INF_F HUGE_VALF
#define CUDART_NAN (-__builtin_nan(""))
#define CUDART_NAN_F __builtin_nanf("0x3fffff")
#define CUDART_MAX_NORMAL_F __FLT_MAX__
