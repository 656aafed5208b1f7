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
__SV_ATOMIC_INTEGERS(atomicOr, true, old | value)
__SV_ATOMIC_INTEGERS(atomicXor, true, old ^ value)
__SV_ATOMIC(atomicInc, unsigned, true, old >= value ? 0 : old + 1)
__SV_ATOMIC(atomicDec, unsigned, true, old == 0 || old > value ? value : old - 1)
// A template, so that it gives way to the version that older programs bring along.
template <class = void>
__SV_ATOMIC(atomicAdd, double, true, old + value)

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
