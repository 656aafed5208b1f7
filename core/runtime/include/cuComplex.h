#pragma once
#pragma clang system_header

#include "cuda_runtime.h"

using cuFloatComplex = float2;
using cuDoubleComplex = double2;
using cuComplex = cuFloatComplex;

#define __SV_COMPLEX(Z, T, f)                                                                      \
    __SV_BOTH Z make_##Z(T real, T imaginary) {                                                    \
        return {real, imaginary};                                                                  \
    }                                                                                              \
    __SV_BOTH T cuCreal##f(Z z) {                                                                  \
        return z.x;                                                                                \
    }                                                                                              \
    __SV_BOTH T cuCimag##f(Z z) {                                                                  \
        return z.y;                                                                                \
    }                                                                                              \
    __SV_BOTH T cuCabs##f(Z z) {                                                                   \
        return hypot##f(z.x, z.y);                                                                 \
    }                                                                                              \
    __SV_BOTH Z cuConj##f(Z z) {                                                                   \
        return {z.x, -z.y};                                                                        \
    }                                                                                              \
    __SV_BOTH Z cuCadd##f(Z a, Z b) {                                                              \
        return {a.x + b.x, a.y + b.y};                                                             \
    }                                                                                              \
    __SV_BOTH Z cuCsub##f(Z a, Z b) {                                                              \
        return {a.x - b.x, a.y - b.y};                                                             \
    }                                                                                              \
    __SV_BOTH Z cuCmul##f(Z a, Z b) {                                                              \
        return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};                                     \
    }                                                                                              \
    __SV_BOTH Z cuCfma##f(Z a, Z b, Z c) {                                                         \
        return cuCadd##f(cuCmul##f(a, b), c);                                                      \
    }                                                                                              \
    __SV_BOTH Z cuCdiv##f(Z a, Z b) {                                                              \
        const long double scale = (long double)b.x * b.x + (long double)b.y * b.y;                 \
        return {(T)(((long double)a.x * b.x + (long double)a.y * b.y) / scale),                    \
                (T)(((long double)a.y * b.x - (long double)a.x * b.y) / scale)};                   \
    }
__SV_COMPLEX(cuFloatComplex, float, f)
__SV_COMPLEX(cuDoubleComplex, double, )

__SV_BOTH cuComplex make_cuComplex(float real, float imaginary) {
    return {real, imaginary};
}
__SV_BOTH cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) {
    return {z.x, z.y};
}
__SV_BOTH cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) {
    return {(float)z.x, (float)z.y};
}
