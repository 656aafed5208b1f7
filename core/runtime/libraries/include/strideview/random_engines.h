// Marsaglia's xorwow generator and the distributions, for kernels and for cuRAND's host API alike.
// Whoever includes this defines __SV_RANDOM and __SV_RANDOM_IMPORT as the qualifiers of the
// functions that it defines and declares.
#pragma once
// NOLINTBEGIN(readability-identifier-naming,performance-enum-size)

/// Advances the five words of a xorwow state by `sequences` * 2^67 + `steps` draws.
extern "C" __SV_RANDOM_IMPORT void __sv_xorwow_skip(unsigned* words, unsigned long long sequences,
                                                    unsigned long long steps);

namespace __sv_random {

struct Xorwow {
    unsigned d;
    unsigned v[5]; // NOLINT(modernize-avoid-c-arrays): kernels have no std::array.
};

__SV_RANDOM unsigned next(Xorwow& state) {
    const unsigned oldest = state.v[0];
    const unsigned newest = state.v[4];
    const unsigned mixed = oldest ^ (oldest >> 2);
    const unsigned word = newest ^ (newest << 4) ^ mixed ^ (mixed << 1);
    state.v[0] = state.v[1];
    state.v[1] = state.v[2];
    state.v[2] = state.v[3];
    state.v[3] = newest;
    state.v[4] = word;
    return word + (state.d += 362437);
}

__SV_RANDOM void skip(Xorwow& state, unsigned long long sequences, unsigned long long steps) {
    Xorwow moved = state;
    __sv_xorwow_skip(moved.v, sequences, steps);
    moved.d += 362437 * static_cast<unsigned>(steps);
    state = moved;
}

/// The constants are those that make the numbers a GPU's.
__SV_RANDOM Xorwow seeded(unsigned long long seed) {
    const unsigned low = 1099087573U * (static_cast<unsigned>(seed) ^ 0xaad26b49U);
    const unsigned high = 2591861531U * (static_cast<unsigned>(seed >> 32) ^ 0xf7dcefddU);
    return {
        6615241U + low + high,
        {123456789U + low, 362436069U ^ low, 521288629U + high, 88675123U ^ high, 5783321U + low}};
}

/// Returns a number in (0, 1].
__SV_RANDOM float unitFloat(unsigned bits) {
    return static_cast<float>(bits) * 0x1p-32F + 0x1p-33F;
}

template <class Engine>
__SV_RANDOM double unitDouble(Engine& engine) {
    const unsigned long long low = next(engine);
    const unsigned long long high = next(engine);
    return static_cast<double>(low ^ (high << 21)) * 0x1p-53 + 0x1p-54;
}

/// The Box-Muller transform, which gives two independent values.
template <class Engine>
__SV_RANDOM void normalPair(Engine& engine, float& first, float& second) {
    const float radius = sqrtf(-2 * logf(unitFloat(next(engine))));
    const float angle = unitFloat(next(engine)) * 6.2831855F;
    first = radius * sinf(angle);
    second = radius * cosf(angle);
}

template <class Engine>
__SV_RANDOM void normalPair(Engine& engine, double& first, double& second) {
    const double radius = sqrt(-2 * log(unitDouble(engine)));
    const double angle = unitDouble(engine) * 6.283185307179586;
    first = radius * sin(angle);
    second = radius * cos(angle);
}

/// Counts uniform factors for a small mean, and uses Hörmann's transformed rejection otherwise.
template <class Engine>
__SV_RANDOM unsigned poisson(Engine& engine, double mean) {
    if (!(mean >= 10)) {
        unsigned count = 0;
        for (double product = unitDouble(engine); product > exp(-mean); ++count) {
            product *= unitDouble(engine);
        }
        return count;
    }
    const double b = 0.931 + 2.53 * sqrt(mean);
    const double a = 0.02483 * b - 0.059;
    while (true) {
        const double u = unitDouble(engine) - 0.5;
        const double v = unitDouble(engine);
        const double margin = 0.5 - fabs(u);
        const double count = floor((2 * a / margin + b) * u + mean + 0.43);
        if (count >= 0 && log(v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (margin * margin) + b)) <=
                              count * log(mean) - mean - lgamma(count + 1)) {
            return static_cast<unsigned>(count);
        }
    }
}

} // namespace __sv_random
// NOLINTEND(readability-identifier-naming,performance-enum-size)
