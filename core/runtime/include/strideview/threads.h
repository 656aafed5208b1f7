// A thread's indices, and the ways in which threads wait for each other.
#pragma once

extern const __device__ uint3 threadIdx asm("__sv_threadIdx");
extern const __device__ uint3 blockIdx asm("__sv_blockIdx");
extern const __device__ dim3 blockDim asm("__sv_blockDim");
extern const __device__ dim3 gridDim asm("__sv_gridDim");
// As with nvcc, this is no constant expression. The compiler pass puts 32 in its place.
extern const __device__ int warpSize asm("__sv_warpSize");

extern "C" {
/// The compiler pass replaces this call with the address of a Site for the user's line.
__device__ void* __sv_site();
/// Waits for the block, and returns how many of its threads passed true.
__device__ unsigned __sv_barrier(void* site, bool predicate);
__device__ void __sv_fence(bool blockScope);
/// Waits for `lanes`, or if that is 0, for the lanes that reach the same place. Returns the lanes
/// that took part.
__device__ unsigned __sv_warp_sync(void* site, unsigned lanes, unsigned long long value);
/// The value that a lane brought to its last __sv_warp_sync().
__device__ unsigned long long __sv_shuffle_value(unsigned lane);
/// Returns those of `lanes` that brought this value.
__device__ unsigned __sv_warp_match(unsigned lanes, unsigned long long value);
__device__ unsigned __sv_lane();
__device__ void __sv_trap() __attribute__((noreturn));
}

// Clang keeps this name for a builtin of its own.
#define __syncthreads __sv_syncthreads
__SV_DEVICE void __syncthreads() {
    __sv_barrier(__sv_site(), false);
}
__SV_DEVICE int __syncthreads_count(int predicate) {
    return __sv_barrier(__sv_site(), predicate);
}
__SV_DEVICE int __syncthreads_or(int predicate) {
    return __syncthreads_count(predicate) != 0;
}
__SV_DEVICE int __syncthreads_and(int predicate) {
    return __syncthreads_count(!predicate) == 0;
}
__SV_DEVICE void __threadfence() {
    __sv_fence(false);
}
__SV_DEVICE void __threadfence_block() {
    __sv_fence(true);
}
__SV_DEVICE void __threadfence_system() {
    __sv_fence(false);
}
__SV_DEVICE void __trap() {
    __sv_trap();
}
__SV_DEVICE void __nanosleep(unsigned) {}
__SV_DEVICE long long clock64() {
    return clock();
}

__SV_DEVICE void __syncwarp(unsigned lanes = ~0u) {
    __sv_warp_sync(__sv_site(), lanes, 0);
}
__SV_DEVICE unsigned __activemask() {
    return __sv_warp_sync(__sv_site(), 0, 0);
}

template <class T>
__SV_DEVICE unsigned __sv_sync_with(unsigned lanes, T value) {
    static_assert(sizeof(T) <= 8, "a warp exchanges at most 8 bytes at once");
    unsigned long long bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value);
    return __sv_warp_sync(__sv_site(), lanes, bits);
}

template <class T>
__SV_DEVICE T __sv_value_of(unsigned lane) {
    const unsigned long long bits = __sv_shuffle_value(lane);
    T value;
    __builtin_memcpy(&value, &bits, sizeof value);
    return value;
}

/// These two show the compiler pass what goes into a shuffle and what comes out. It removes them.
template <class T>
__device__ void __sv_offering(T value) noexcept;
template <class T>
__device__ T __sv_shuffled(T value, unsigned from) noexcept;

/// Fetches a value of any size from a lane, eight bytes at a time. A lane that is not there gives
/// 0, as it does on a GPU in practice.
template <class T>
__SV_DEVICE T __sv_fetch(unsigned lanes, T value, unsigned from) {
    if constexpr (__is_scalar(T) && sizeof(T) <= 8) {
        return __sv_sync_with(lanes, value) >> from & 1 ? __sv_value_of<T>(from) : T();
    } else {
        unsigned long long words[(sizeof(T) + 7) / 8] = {};
        __builtin_memcpy(words, &value, sizeof value);
        for (unsigned long long& word : words) {
            word = __sv_fetch(lanes, word, from);
        }
        __builtin_memcpy((void*)&value, words, sizeof value);
        return value;
    }
}

template <class T>
__SV_DEVICE T __sv_shuffle(unsigned lanes, T value, unsigned from) {
    if constexpr (__is_arithmetic(T)) {
        __sv_offering(value);
        return __sv_shuffled(__sv_fetch(lanes, value, from), from);
    } else {
        return __sv_fetch(lanes, value, from);
    }
}

/// The lane that __shfl_xor_sync reads.
__SV_DEVICE unsigned __sv_flipped_lane(int flipped, int width) {
    const unsigned lane = __sv_lane();
    const unsigned from = lane ^ (flipped & 31);
    return from / width <= lane / width ? from : lane;
}

// The second form of each is that from before CUDA 9.
#define __SV_SHUFFLE(name, Operand, source)                                                        \
    template <class T, class Result = __sv_result<__sv_shuffle_overloads, T>>                      \
    __SV_DEVICE Result name##_sync(unsigned lanes, T value, Operand operand, int width = 32) {     \
        __SV_REQUIRE_OVERLOAD(name##_sync, __sv_shuffle_overloads, T)                              \
        const unsigned lane = __sv_lane();                                                         \
        return __sv_shuffle<Result>(lanes, value, (source));                                       \
    }                                                                                              \
    template <class T>                                                                             \
    __SV_DEVICE __sv_result<__sv_shuffle_overloads, T> name(T value, Operand operand,              \
                                                            int width = 32) {                      \
        __sv_removed(#name);                                                                       \
        return name##_sync(0, value, operand, width);                                              \
    }
__SV_SHUFFLE(__shfl, int, (lane & -width) | (operand & (width - 1)))
__SV_SHUFFLE(__shfl_up, unsigned, lane % width >= operand % 32 ? lane - operand % 32 : lane)
__SV_SHUFFLE(__shfl_down, unsigned,
             lane % width + operand % 32 < width ? lane + operand % 32 : lane)
__SV_SHUFFLE(__shfl_xor, int, __sv_flipped_lane(operand, width))

__SV_DEVICE unsigned __ballot_sync(unsigned lanes, int predicate) {
    return __sv_warp_match(__sv_sync_with(lanes, predicate != 0), 1);
}
__SV_DEVICE int __any_sync(unsigned lanes, int predicate) {
    return __ballot_sync(lanes, predicate) != 0;
}
__SV_DEVICE int __all_sync(unsigned lanes, int predicate) {
    return __ballot_sync(lanes, !predicate) == 0;
}
__SV_DEVICE int __uni_sync(unsigned lanes, int predicate) {
    const unsigned present = __sv_sync_with(lanes, predicate != 0);
    return __sv_warp_match(present, predicate != 0) == present;
}
template <class T>
__SV_DEVICE unsigned __match_any_sync(unsigned lanes, T value) {
    __SV_REQUIRE_OVERLOAD(__match_any_sync, __sv_shuffle_overloads, T)
    const unsigned present = __sv_sync_with(lanes, value);
    return __sv_warp_match(present, __sv_shuffle_value(__sv_lane()));
}
template <class T>
__SV_DEVICE unsigned __match_all_sync(unsigned lanes, T value, int* same) {
    __SV_REQUIRE_OVERLOAD(__match_all_sync, __sv_shuffle_overloads, T)
    const unsigned present = __sv_sync_with(lanes, value);
    const bool all = __sv_warp_match(present, __sv_shuffle_value(__sv_lane())) == present;
    *same = all;
    return all ? present : 0;
}

/// Combines the values of the lanes up to `last`, lowest first.
template <class T, class Operation>
__SV_DEVICE T __sv_fold(unsigned lanes, T value, Operation operation, unsigned last = 31) {
    unsigned rest = __sv_sync_with(lanes, value) & ~0u >> (31 - last);
    T result = __sv_value_of<T>(__builtin_ctz(rest));
    while ((rest &= rest - 1) != 0) {
        result = operation(result, __sv_value_of<T>(__builtin_ctz(rest)));
    }
    return result;
}

#define __SV_REDUCE(name, Overloads, result)                                                       \
    template <class T, class Result = __sv_result<Overloads, T>>                                   \
    __SV_DEVICE Result __reduce_##name##_sync(unsigned lanes, T value) {                           \
        __SV_REQUIRE_OVERLOAD(__reduce_##name##_sync, Overloads, T)                                \
        return __sv_fold<Result>(lanes, value, [](Result a, Result b) { return (result); });       \
    }
__SV_REDUCE(add, __sv_reduce_overloads, a + b)
__SV_REDUCE(min, __sv_reduce_overloads, a < b ? a : b)
__SV_REDUCE(max, __sv_reduce_overloads, a > b ? a : b)
__SV_REDUCE(and, __sv_bitwise_overloads, (a & b))
__SV_REDUCE(or, __sv_bitwise_overloads, a | b)
__SV_REDUCE(xor, __sv_bitwise_overloads, a ^ b)

// The votes from before CUDA 9.
__SV_DEVICE unsigned __ballot(int predicate) {
    __sv_removed("__ballot");
    return __ballot_sync(0, predicate);
}
__SV_DEVICE int __any(int predicate) {
    __sv_removed("__any");
    return __any_sync(0, predicate);
}
__SV_DEVICE int __all(int predicate) {
    __sv_removed("__all");
    return __all_sync(0, predicate);
}
