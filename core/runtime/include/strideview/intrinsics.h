// CUDA's intrinsics for bits, conversions, rounding modes, and loads and stores with cache hints.
#pragma once

#define __SV_LOAD(name)                                                                            \
    template <class T>                                                                             \
    __SV_DEVICE T name(const T* address) {                                                         \
        __SV_REQUIRE_OVERLOAD(name, __sv_load_overloads, const T*)                                 \
        return *address;                                                                           \
    }
#define __SV_STORE(name)                                                                           \
    template <class T>                                                                             \
    __SV_DEVICE void name(T* address, std::common_type_t<T> value) {                               \
        *address = value;                                                                          \
    }
__SV_LOAD(__ldg)
__SV_LOAD(__ldca)
__SV_LOAD(__ldcg)
__SV_LOAD(__ldcs)
__SV_LOAD(__ldcv)
__SV_LOAD(__ldlu)
__SV_STORE(__stcg)
__SV_STORE(__stcs)
__SV_STORE(__stwb)
__SV_STORE(__stwt)

__SV_DEVICE int __popc(unsigned x) {
    return __builtin_popcount(x);
}
__SV_DEVICE int __popcll(unsigned long long x) {
    return __builtin_popcountll(x);
}
__SV_DEVICE int __clz(int x) {
    return x == 0 ? 32 : __builtin_clz(x);
}
__SV_DEVICE int __clzll(long long x) {
    return x == 0 ? 64 : __builtin_clzll(x);
}
__SV_DEVICE int __ffs(int x) {
    return __builtin_ffs(x);
}
__SV_DEVICE int __ffsll(long long x) {
    return __builtin_ffsll(x);
}
__SV_DEVICE unsigned __brev(unsigned x) {
    return __builtin_bitreverse32(x);
}
__SV_DEVICE unsigned long long __brevll(unsigned long long x) {
    return __builtin_bitreverse64(x);
}
__SV_DEVICE int __mul24(int a, int b) {
    return (a << 8 >> 8) * (b << 8 >> 8);
}
__SV_DEVICE unsigned __umul24(unsigned a, unsigned b) {
    return (a & 0xffffff) * (b & 0xffffff);
}
__SV_DEVICE int __mulhi(int a, int b) {
    return (long long)a * b >> 32;
}
__SV_DEVICE unsigned __umulhi(unsigned a, unsigned b) {
    return (unsigned long long)a * b >> 32;
}
__SV_DEVICE long long __mul64hi(long long a, long long b) {
    return (__int128)a * b >> 64;
}
__SV_DEVICE unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
    return (unsigned __int128)a * b >> 64;
}
__SV_DEVICE unsigned __sad(int a, int b, unsigned c) {
    return (a > b ? a - b : b - a) + c;
}
__SV_DEVICE unsigned __usad(unsigned a, unsigned b, unsigned c) {
    return (a > b ? a - b : b - a) + c;
}
__SV_DEVICE int __hadd(int a, int b) {
    return ((long long)a + b) >> 1;
}
__SV_DEVICE int __rhadd(int a, int b) {
    return ((long long)a + b + 1) >> 1;
}
__SV_DEVICE unsigned __uhadd(unsigned a, unsigned b) {
    return ((long long)a + b) >> 1;
}
__SV_DEVICE unsigned __urhadd(unsigned a, unsigned b) {
    return ((long long)a + b + 1) >> 1;
}
__SV_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned by) {
    return ((unsigned long long)high << 32 | low) << (by & 31) >> 32;
}
__SV_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned by) {
    return ((unsigned long long)high << 32 | low) >> (by & 31);
}
__SV_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned by) {
    return by < 32 ? __funnelshift_l(low, high, by) : low;
}
__SV_DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned by) {
    return by < 32 ? __funnelshift_r(low, high, by) : high;
}
__SV_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned choice) {
    unsigned result = 0;
    for (int byte = 0; byte < 4; ++byte) {
        result |= (((unsigned long long)high << 32 | low) >> 8 * (choice >> 4 * byte & 7) & 255)
                  << 8 * byte;
    }
    return result;
}
__SV_DEVICE unsigned short __nv_bswap16(unsigned short x) {
    return __builtin_bswap16(x);
}
__SV_DEVICE unsigned __nv_bswap32(unsigned x) {
    return __builtin_bswap32(x);
}
__SV_DEVICE unsigned long long __nv_bswap64(unsigned long long x) {
    return __builtin_bswap64(x);
}

__SV_DEVICE int __float_as_int(float x) {
    return __builtin_bit_cast(int, x);
}
__SV_DEVICE unsigned __float_as_uint(float x) {
    return __builtin_bit_cast(unsigned, x);
}
__SV_DEVICE float __int_as_float(int x) {
    return __builtin_bit_cast(float, x);
}
__SV_DEVICE float __uint_as_float(unsigned x) {
    return __builtin_bit_cast(float, x);
}
__SV_DEVICE long long __double_as_longlong(double x) {
    return __builtin_bit_cast(long long, x);
}
__SV_DEVICE double __longlong_as_double(long long x) {
    return __builtin_bit_cast(double, x);
}
__SV_DEVICE int __double2hiint(double x) {
    return __double_as_longlong(x) >> 32;
}
__SV_DEVICE int __double2loint(double x) {
    return __double_as_longlong(x);
}
__SV_DEVICE double __hiloint2double(int high, int low) {
    return __longlong_as_double((long long)high << 32 | (unsigned)low);
}

#define __SV_TO_INTEGER(name, From, To)                                                            \
    __SV_DEVICE To name##_rn(From x) {                                                             \
        return (To)(From)rint((double)x);                                                          \
    }                                                                                              \
    __SV_DEVICE To name##_rz(From x) {                                                             \
        return (To)x;                                                                              \
    }                                                                                              \
    __SV_DEVICE To name##_ru(From x) {                                                             \
        return (To)(From)ceil((double)x);                                                          \
    }                                                                                              \
    __SV_DEVICE To name##_rd(From x) {                                                             \
        return (To)(From)floor((double)x);                                                         \
    }
__SV_TO_INTEGER(__float2int, float, int)
__SV_TO_INTEGER(__float2uint, float, unsigned)
__SV_TO_INTEGER(__float2ll, float, long long)
__SV_TO_INTEGER(__float2ull, float, unsigned long long)
__SV_TO_INTEGER(__double2int, double, int)
__SV_TO_INTEGER(__double2uint, double, unsigned)
__SV_TO_INTEGER(__double2ll, double, long long)
__SV_TO_INTEGER(__double2ull, double, unsigned long long)

/// Sets the CPU's rounding mode: 0 is to nearest, 1 towards zero, 2 up and 3 down.
extern "C" __device__ void __sv_rounding(int mode);

// The operand and the result are volatile, so that the compiler can neither move the operation out
// from between the two calls nor fuse it with another.
#define __SV_ROUNDED_IN(name, mode, To, From, parameters, result)                                  \
    __SV_DEVICE To name parameters {                                                               \
        __sv_rounding(mode);                                                                       \
        const volatile From a = first;                                                             \
        const volatile To rounded = (result);                                                      \
        __sv_rounding(0);                                                                          \
        return rounded;                                                                            \
    }
#define __SV_ROUNDED(name, ...)                                                                    \
    __SV_ROUNDED_IN(name##_rn, 0, __VA_ARGS__)                                                     \
    __SV_ROUNDED_IN(name##_rz, 1, __VA_ARGS__)                                                     \
    __SV_ROUNDED_IN(name##_ru, 2, __VA_ARGS__)                                                     \
    __SV_ROUNDED_IN(name##_rd, 3, __VA_ARGS__)
#define __SV_ARITHMETIC(prefix, T, f)                                                              \
    __SV_ROUNDED(prefix##add, T, T, (T first, T b), a + b)                                         \
    __SV_ROUNDED(prefix##sub, T, T, (T first, T b), a - b)                                         \
    __SV_ROUNDED(prefix##mul, T, T, (T first, T b), (a * b))                                       \
    __SV_ROUNDED(prefix##div, T, T, (T first, T b), a / b)                                         \
    __SV_ROUNDED(prefix##rcp, T, T, (T first), 1 / a)                                              \
    __SV_ROUNDED(prefix##sqrt, T, T, (T first), sqrt##f(a))                                        \
    __SV_ROUNDED(__fma##f, T, T, (T first, T b, T c), fma##f(a, b, c))
__SV_ARITHMETIC(__f, float, f)
__SV_ARITHMETIC(__d, double, )
__SV_ROUNDED(__fmaf_ieee, float, float, (float first, float b, float c), fmaf(a, b, c))
__SV_ROUNDED(__int2float, float, int, (int first), (float)a)
__SV_ROUNDED(__uint2float, float, unsigned, (unsigned first), (float)a)
__SV_ROUNDED(__ll2float, float, long long, (long long first), (float)a)
__SV_ROUNDED(__ll2double, double, long long, (long long first), (double)a)
__SV_ROUNDED(__double2float, float, double, (double first), (float)a)
__SV_ROUNDED(__ull2float, float, unsigned long long, (unsigned long long first), (float)a)
__SV_ROUNDED(__ull2double, double, unsigned long long, (unsigned long long first), (double)a)
__SV_DEVICE double __int2double_rn(int x) {
    return x;
}
__SV_DEVICE double __uint2double_rn(unsigned x) {
    return x;
}
__SV_DEVICE float __frsqrt_rn(float x) {
    return 1 / sqrt((double)x);
}
