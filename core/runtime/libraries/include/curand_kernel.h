// Stands in for the header of cuRAND's device API. The generators are ordinary device code, so the
// accesses to their states are checked like any others.
#pragma once
#pragma clang system_header

#include <curand.h>

#define __SV_RANDOM __SV_DEVICE
#define __SV_RANDOM_IMPORT __attribute__((device))
#include <strideview/random_engines.h>

/// Adds the note that the numbers are not a GPU's.
extern "C" __SV_RANDOM_IMPORT void __sv_random_differs();

namespace __sv_random {

/// Philox 4x32-10 of Salmon, Moraes, Dror and Shaw.
struct Philox {
    /// The number of draws so far, and the sequence that they are from.
    unsigned long long position;
    unsigned long long sequence;
    unsigned long long key;
    /// The four draws among which the position lies.
    unsigned drawn[4];
};

__SV_DEVICE void encrypt(Philox& state) {
    const unsigned long long counter = state.position / 4;
    unsigned a = counter, b = counter >> 32, c = state.sequence, d = state.sequence >> 32;
    unsigned low = state.key, high = state.key >> 32;
    for (int round = 0; round < 10; ++round, low += 0x9e3779b9U, high += 0xbb67ae85U) {
        const unsigned long long first = 0xd2511f53ULL * a, second = 0xcd9e8d57ULL * c;
        a = (second >> 32) ^ b ^ low;
        b = second;
        c = (first >> 32) ^ d ^ high;
        d = first;
    }
    state.drawn[0] = a, state.drawn[1] = b, state.drawn[2] = c, state.drawn[3] = d;
}

__SV_DEVICE unsigned next(Philox& state) {
    const unsigned word = state.drawn[state.position % 4];
    if (++state.position % 4 == 0) {
        encrypt(state);
    }
    return word;
}

__SV_DEVICE void skip(Philox& state, unsigned long long sequences, unsigned long long steps) {
    state.sequence += sequences;
    state.position += steps;
    encrypt(state);
}

/// Returns a normal value. They come in pairs, so every other one waits in the state.
template <class Engine, class Real>
__SV_DEVICE Real normal(Engine& engine, int& hasSpare, Real& spare) {
    Real value = spare;
    if (hasSpare == 0) {
        normalPair(engine, value, spare);
    }
    hasSpare = !hasSpare;
    return value;
}

} // namespace __sv_random

// Each state has the size of NVIDIA's, so that a program's allocations are the same.
#define __SV_RANDOM_STATE(Name, Engine)                                                            \
    struct Name {                                                                                  \
        __sv_random::Engine engine;                                                                \
        int hasSpare;                                                                              \
        int hasSpareDouble;                                                                        \
        float spare;                                                                               \
        double spareDouble;                                                                        \
    };                                                                                             \
    using Name##_t = Name;
__SV_RANDOM_STATE(curandStateXORWOW, Xorwow)
__SV_RANDOM_STATE(curandStateMRG32k3a, Xorwow)
__SV_RANDOM_STATE(curandStatePhilox4_32_10, Philox)
using curandState = curandStateXORWOW;
using curandState_t = curandStateXORWOW;

__SV_DEVICE void curand_init(unsigned long long seed, unsigned long long sequence,
                             unsigned long long offset, curandStateXORWOW* state) {
    curandStateXORWOW fresh{__sv_random::seeded(seed)};
    skip(fresh.engine, sequence, offset);
    *state = fresh;
}

__SV_DEVICE void curand_init(unsigned long long seed, unsigned long long sequence,
                             unsigned long long offset, curandStateMRG32k3a* state) {
    __sv_random_differs();
    curandStateMRG32k3a fresh{__sv_random::seeded(~seed)};
    skip(fresh.engine, sequence, offset);
    *state = fresh;
}

__SV_DEVICE void curand_init(unsigned long long seed, unsigned long long sequence,
                             unsigned long long offset, curandStatePhilox4_32_10* state) {
    curandStatePhilox4_32_10 fresh{{offset, sequence, seed}};
    encrypt(fresh.engine);
    *state = fresh;
}

#define __SV_RANDOM_CALL(Result)                                                                   \
    template <class State, class = decltype(State::engine)>                                        \
    __SV_DEVICE Result

__SV_RANDOM_CALL(void) skipahead(unsigned long long steps, State* state) {
    skip(state->engine, 0, steps);
}
__SV_RANDOM_CALL(void) skipahead_sequence(unsigned long long sequences, State* state) {
    skip(state->engine, sequences, 0);
}
__SV_RANDOM_CALL(unsigned) curand(State* state) {
    return next(state->engine);
}
__SV_RANDOM_CALL(float) curand_uniform(State* state) {
    return __sv_random::unitFloat(next(state->engine));
}
__SV_RANDOM_CALL(double) curand_uniform_double(State* state) {
    if constexpr (std::is_same_v<State, curandStatePhilox4_32_10>) {
        return (next(state->engine) + 1.0) * 0x1p-32;
    } else {
        return unitDouble(state->engine);
    }
}
__SV_RANDOM_CALL(float) curand_normal(State* state) {
    return normal(state->engine, state->hasSpare, state->spare);
}
__SV_RANDOM_CALL(double) curand_normal_double(State* state) {
    return normal(state->engine, state->hasSpareDouble, state->spareDouble);
}
__SV_RANDOM_CALL(float2) curand_normal2(State* state) {
    float2 pair;
    normalPair(state->engine, pair.x, pair.y);
    return pair;
}
__SV_RANDOM_CALL(double2) curand_normal2_double(State* state) {
    double2 pair;
    normalPair(state->engine, pair.x, pair.y);
    return pair;
}
__SV_RANDOM_CALL(float) curand_log_normal(State* state, float mean, float deviation) {
    return expf(mean + deviation * curand_normal(state));
}
__SV_RANDOM_CALL(double) curand_log_normal_double(State* state, double mean, double deviation) {
    return exp(mean + deviation * curand_normal_double(state));
}
__SV_RANDOM_CALL(float2) curand_log_normal2(State* state, float mean, float deviation) {
    const float2 pair = curand_normal2(state);
    return {expf(mean + deviation * pair.x), expf(mean + deviation * pair.y)};
}
__SV_RANDOM_CALL(unsigned) curand_poisson(State* state, double mean) {
    __sv_random_differs();
    return poisson(state->engine, mean);
}

__SV_DEVICE uint4 curand4(curandStatePhilox4_32_10* state) {
    return {curand(state), curand(state), curand(state), curand(state)};
}
__SV_DEVICE float4 curand_uniform4(curandStatePhilox4_32_10* state) {
    return {curand_uniform(state), curand_uniform(state), curand_uniform(state),
            curand_uniform(state)};
}
__SV_DEVICE double2 curand_uniform2_double(curandStatePhilox4_32_10* state) {
    return {unitDouble(state->engine), unitDouble(state->engine)};
}
__SV_DEVICE float4 curand_normal4(curandStatePhilox4_32_10* state) {
    const float2 first = curand_normal2(state);
    const float2 second = curand_normal2(state);
    return {first.x, first.y, second.x, second.y};
}
