// The vector types, such as float2 and uchar4, with the alignments that CUDA gives them.
#pragma once

#define __SV_VECTORS_BUT_3(name, T)                                                                \
    struct name##1 {                                                                               \
        T x;                                                                                       \
    };                                                                                             \
    struct alignas(2 * sizeof(T)) name##2 {                                                        \
        T x, y;                                                                                    \
    };                                                                                             \
    struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 {                                   \
        T x, y, z, w;                                                                              \
    };                                                                                             \
    __SV_BOTH name##1 make_##name##1(T x) {                                                        \
        return {x};                                                                                \
    }                                                                                              \
    __SV_BOTH name##2 make_##name##2(T x, T y) {                                                   \
        return {x, y};                                                                             \
    }                                                                                              \
    __SV_BOTH name##3 make_##name##3(T x, T y, T z) {                                              \
        return {x, y, z};                                                                          \
    }                                                                                              \
    __SV_BOTH name##4 make_##name##4(T x, T y, T z, T w) {                                         \
        return {x, y, z, w};                                                                       \
    }
#define __SV_VECTORS(name, T)                                                                      \
    struct name##3 {                                                                               \
        T x, y, z;                                                                                 \
    };                                                                                             \
    __SV_VECTORS_BUT_3(name, T)

__SV_VECTORS(char, signed char)
__SV_VECTORS(uchar, unsigned char)
__SV_VECTORS(short, short)
__SV_VECTORS(ushort, unsigned short)
__SV_VECTORS(int, int)
__SV_VECTORS_BUT_3(uint, unsigned)
__SV_VECTORS(long, long)
__SV_VECTORS(ulong, unsigned long)
__SV_VECTORS(longlong, long long)
__SV_VECTORS(ulonglong, unsigned long long)
__SV_VECTORS(float, float)
__SV_VECTORS(double, double)

// CUDA 13 deprecates the 32-byte vectors above in favour of these, whose names give their
// alignment.
#define __SV_ALIGNED_VECTOR(name, T, bytes)                                                        \
    struct alignas(bytes) name##4_##bytes##a {                                                     \
        T x, y, z, w;                                                                              \
    };                                                                                             \
    __SV_BOTH name##4_##bytes##a make_##name##4_##bytes##a(T x, T y, T z, T w) {                   \
        return {x, y, z, w};                                                                       \
    }
#define __SV_ALIGNED_VECTORS(name, T)                                                              \
    __SV_ALIGNED_VECTOR(name, T, 16) __SV_ALIGNED_VECTOR(name, T, 32)

__SV_ALIGNED_VECTORS(long, long)
__SV_ALIGNED_VECTORS(ulong, unsigned long)
__SV_ALIGNED_VECTORS(longlong, long long)
__SV_ALIGNED_VECTORS(ulonglong, unsigned long long)
__SV_ALIGNED_VECTORS(double, double)
