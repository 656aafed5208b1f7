// No two threads that run at the same time ever make an atomic access to the same memory, so an
// atomic is a plain update that the checks know to be atomic.
#pragma once

/// Checks the access, and gives the place where the value is kept.
extern "C" __device__ void* __sv_atomic(void* address, unsigned bytes, bool usesOld,
                                        bool blockScope);

#define __SV_ATOMIC_IN(name, blockScope, T, usesOld, result)                                       \
    __SV_DEVICE T name(T* address, T value) {                                                      \
        T* const kept = (T*)__sv_atomic(address, sizeof(T), usesOld, blockScope);                  \
        const T old = *kept;                                                                       \
        *kept = (result);                                                                          \
        return old;                                                                                \
    }
#define __SV_ATOMIC(name, T, usesOld, result)                                                      \
    __SV_ATOMIC_IN(name, false, T, usesOld, result)                                                \
    __SV_ATOMIC_IN(name##_block, true, T, usesOld, result)                                         \
    __SV_ATOMIC_IN(name##_system, false, T, usesOld, result)
#define __SV_ATOMIC_INTEGERS(name, usesOld, result)                                                \
    __SV_ATOMIC(name, int, usesOld, result)                                                        \
    __SV_ATOMIC(name, unsigned, usesOld, result)                                                   \
    __SV_ATOMIC(name, unsigned long long, usesOld, result)

__SV_ATOMIC_INTEGERS(atomicAdd, true, old + value)
__SV_ATOMIC(atomicAdd, float, true, old + value)
__SV_ATOMIC(atomicSub, int, true, old - value)
__SV_ATOMIC(atomicSub, unsigned, true, old - value)
__SV_ATOMIC_INTEGERS(atomicExch, false, value)
__SV_ATOMIC(atomicExch, float, false, value)
__SV_ATOMIC_INTEGERS(atomicMin, true, value < old ? value : old)
__SV_ATOMIC(atomicMin, long long, true, value < old ? value : old)
__SV_ATOMIC_INTEGERS(atomicMax, true, value > old ? value : old)
__SV_ATOMIC(atomicMax, long long, true, value > old ? value : old)
__SV_ATOMIC_INTEGERS(atomicAnd, true, (old & value))
__SV_ATOMIC(atomicAnd, long long, true, (old & value))
__SV_ATOMIC_INTEGERS(atomicOr, true, old | value)
__SV_ATOMIC(atomicOr, long long, true, old | value)
__SV_ATOMIC_INTEGERS(atomicXor, true, old ^ value)
__SV_ATOMIC(atomicXor, long long, true, old ^ value)
__SV_ATOMIC(atomicInc, unsigned, true, old >= value ? 0 : old + 1)
__SV_ATOMIC(atomicDec, unsigned, true, old == 0 || old > value ? value : old - 1)
// A template, so that it gives way to the version that older programs bring along.
template <class = void>
__SV_ATOMIC(atomicAdd, double, true, old + value)

// Vectors of floats, and any type of 16 bytes. These are templates for the same reason.
#define __SV_ATOMIC_WIDE(scope, blockScope)                                                        \
    template <class T, std::enable_if_t<__is_same(T, float2) || __is_same(T, float4), int> = 0>    \
    __SV_DEVICE T atomicAdd##scope(T* address, std::common_type_t<T> value) {                      \
        T* const kept = (T*)__sv_atomic(address, sizeof(T), true, blockScope);                     \
        T old;                                                                                     \
        kept->x = (old.x = kept->x) + value.x;                                                     \
        kept->y = (old.y = kept->y) + value.y;                                                     \
        if constexpr (__is_same(T, float4)) {                                                      \
            kept->z = (old.z = kept->z) + value.z;                                                 \
            kept->w = (old.w = kept->w) + value.w;                                                 \
        }                                                                                          \
        return old;                                                                                \
    }                                                                                              \
    template <class T, std::enable_if_t<sizeof(T) == 16 && alignof(T) >= 16, int> = 0>             \
    __SV_DEVICE T atomicExch##scope(T* address, T value) {                                         \
        auto* const kept = (__int128*)__sv_atomic(address, 16, false, blockScope);                 \
        const __int128 old = *kept;                                                                \
        *kept = __builtin_bit_cast(__int128, value);                                               \
        return __builtin_bit_cast(T, old);                                                         \
    }                                                                                              \
    template <class T, std::enable_if_t<sizeof(T) == 16 && alignof(T) >= 16, int> = 0>             \
    __SV_DEVICE T atomicCAS##scope(T* address, T expected, T value) {                              \
        auto* const kept = (__int128*)__sv_atomic(address, 16, true, blockScope);                  \
        const __int128 old = *kept;                                                                \
        *kept = old == __builtin_bit_cast(__int128, expected)                                      \
                    ? __builtin_bit_cast(__int128, value)                                          \
                    : old;                                                                         \
        return __builtin_bit_cast(T, old);                                                         \
    }
// clang-format off
__SV_ATOMIC_WIDE(, false) __SV_ATOMIC_WIDE(_block, true) __SV_ATOMIC_WIDE(_system, false)
// clang-format on

#define __SV_ATOMIC_CAS_IN(name, blockScope, T)                                                    \
    __SV_DEVICE T name(T* address, T expected, T value) {                                          \
        T* const kept = (T*)__sv_atomic(address, sizeof(T), true, blockScope);                     \
        const T old = *kept;                                                                       \
        *kept = old == expected ? value : old;                                                     \
        return old;                                                                                \
    }
#define __SV_ATOMIC_CAS(T)                                                                         \
    __SV_ATOMIC_CAS_IN(atomicCAS, false, T)                                                        \
    __SV_ATOMIC_CAS_IN(atomicCAS_block, true, T)                                                   \
    __SV_ATOMIC_CAS_IN(atomicCAS_system, false, T)

    __SV_ATOMIC_CAS(int) __SV_ATOMIC_CAS(unsigned) __SV_ATOMIC_CAS(unsigned short)
        __SV_ATOMIC_CAS(unsigned long long)
