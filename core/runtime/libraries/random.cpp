// cuRAND's host API, and the parts of its device API that would be slow as checked code.

#include "core/base/text.h"
#include "core/runtime/libraries/library_call.h"

#include <cmath>
#include <fmt/core.h>

#define __SV_RANDOM inline
#define __SV_RANDOM_IMPORT
#include "core/runtime/libraries/include/strideview/curand_api.h"
#include "core/runtime/libraries/include/strideview/random_engines.h"

struct curandGenerator_st {
    curandRngType type;
    bool onHost;
    cudaStream_t stream = nullptr;
    unsigned long long seed = 0;
    unsigned long long offset = 0;
    curandOrdering ordering = CURAND_ORDERING_PSEUDO_DEFAULT;
    /// The sequences that take turns to give a value. They are made for the first value.
    std::vector<__sv_random::Xorwow> sequences{};
    std::size_t turn = 0;
    /// How many bytes a sequence gave at each turn of the latest call.
    std::size_t lastDraws = 0;
};

namespace strideview::runtime {
namespace {

using Generator = curandGenerator_st;
using __sv_random::Xorwow;

constexpr std::size_t sequenceCount = 4096;

using XorwowWords = std::array<unsigned, 5>;
/// A draw is linear over the state's bits, so any number of draws is a matrix of bits. This holds
/// what becomes of each bit.
using XorwowJump = std::array<XorwowWords, 160>;

XorwowWords jumped(const XorwowJump& jump, const XorwowWords& words) {
    XorwowWords sum{};
    for (std::size_t word = 0; word < words.size(); ++word) {
        for (unsigned bits = words[word]; bits != 0; bits &= bits - 1) {
            const XorwowWords& image =
                jump[32 * word + static_cast<std::size_t>(std::countr_zero(bits))];
            sum = {sum[0] ^ image[0], sum[1] ^ image[1], sum[2] ^ image[2], sum[3] ^ image[3],
                   sum[4] ^ image[4]};
        }
    }
    return sum;
}

/// Entry n is the jump of 2^n draws.
std::vector<XorwowJump> xorwowJumps() {
    std::vector<XorwowJump> jumps(67 + 64);
    for (std::size_t bit = 0; bit < jumps[0].size(); ++bit) {
        Xorwow state{};
        state.v[bit / 32] = 1U << bit % 32;
        next(state);
        std::ranges::copy(state.v, jumps[0][bit].begin());
    }
    for (std::size_t power = 1; power < jumps.size(); ++power) {
        for (std::size_t bit = 0; bit < jumps[0].size(); ++bit) {
            jumps[power][bit] = jumped(jumps[power - 1], jumps[power - 1][bit]);
        }
    }
    return jumps;
}

void noteOtherNumbers() {
    noteOnce("some of cuRAND's numbers have the right distribution here, but are not those that a "
             "GPU gives for the same seed");
}

std::set<Generator*>& generators() {
    static auto& all = *new std::set<Generator*>;
    return all;
}

curandStatus_t withGenerator(const char* function, Generator* generator,
                             const std::function<void(LibraryCall&)>& work) {
    return static_cast<curandStatus_t>(LibraryCall::run(function, [&](LibraryCall& call) {
        if (!generators().contains(generator)) {
            call.refuseHandle({CURAND_STATUS_NOT_INITIALIZED, "CURAND_STATUS_NOT_INITIALIZED"},
                              "generator", "curandCreateGenerator");
        }
        work(call);
    }));
}

curandStatus_t createGenerator(const char* function, Generator** generator, curandRngType type,
                               bool onHost) {
    return static_cast<curandStatus_t>(LibraryCall::run(function, [&](LibraryCall& call) {
        // A generator is never deleted, so a destroyed one is not taken for a later one.
        storeResult(call, "generator", generator,
                    *generators().insert(new Generator{type, onHost}).first);
        call.describe(
            fmt::format("The generator will write into {} memory.", onHost ? "host" : "device"));
    }));
}

template <class T>
curandStatus_t restartWith(const char* function, Generator* generator, T Generator::* setting,
                           T value) {
    return withGenerator(function, generator, [&](LibraryCall& call) {
        call.word(std::to_string(value));
        generator->*setting = value;
        generator->sequences.clear();
        call.describe("The generator starts again with this setting.");
    });
}

Xorwow& nextSequence(Generator& generator) {
    if (generator.sequences.empty()) {
        generator.turn = generator.offset % sequenceCount;
        Xorwow state = __sv_random::seeded(generator.seed);
        skip(state, 0, generator.offset / sequenceCount);
        for (std::size_t index = 0; index < sequenceCount; ++index, skip(state, 1, 0)) {
            generator.sequences.push_back(state);
            if (index < generator.turn) {
                next(generator.sequences.back());
            }
        }
    }
    return generator.sequences[std::exchange(generator.turn, (generator.turn + 1) % sequenceCount)];
}

/// Fills the output, `group` values at a time.
template <class T>
curandStatus_t generate(const char* function, Generator* generator, T* output, std::size_t count,
                        std::size_t group, const std::function<void(Xorwow&, T*)>& draw) {
    return withGenerator(function, generator, [&](LibraryCall& call) {
        call.pointer(output);
        call.number("n", static_cast<long long>(count));
        if (count % group != 0) {
            call.refuse({CURAND_STATUS_LENGTH_NOT_MULTIPLE, "CURAND_STATUS_LENGTH_NOT_MULTIPLE"},
                        fmt::format("{} is given n = {}, which must be even.", function, count),
                        {"An odd number of normal values is asked for",
                         "Normal values are made in pairs.",
                         "Round the allocation and n up to an even number."});
        }
        const LibraryOperand operand{
            "outputPtr",
            output,
            LibraryOperand::Use::Write,
            sizeof(T),
            count,
            {},
            counted(count, "value") + (generator->onHost ? " from a generator for the host" : "")};
        if (!generator->onHost) {
            call.queueIn(generator->stream,
                         {CURAND_STATUS_PREEXISTING_FAILURE, "CURAND_STATUS_PREEXISTING_FAILURE"});
        }
        auto* values =
            reinterpret_cast<T*>(generator->onHost ? call.onHost(operand) : call.onDevice(operand));
        // What follows values of another kind, or an offset within them, is not arranged as on a
        // GPU.
        const bool plain = sizeof(T) == sizeof(unsigned) && group == 1;
        const bool continues = generator->sequences.empty()
                                   ? plain || generator->offset == 0
                                   : generator->lastDraws == sizeof(T) * group;
        generator->lastDraws = sizeof(T) * group;
        if (generator->type > CURAND_RNG_PSEUDO_XORWOW ||
            generator->ordering == CURAND_ORDERING_PSEUDO_SEEDED ||
            generator->ordering == CURAND_ORDERING_PSEUDO_DYNAMIC || !continues) {
            noteOtherNumbers();
        }
        for (std::size_t index = 0; index < count; index += group) {
            draw(nextSequence(*generator), values + index);
        }
    });
}

template <class T>
curandStatus_t generateNormal(const char* function, Generator* generator, T* output,
                              std::size_t count, T mean, T deviation, bool logarithmic) {
    return generate<T>(function, generator, output, count, 2, [&](Xorwow& state, T* pair) {
        normalPair(state, pair[0], pair[1]);
        for (T& value : std::span(pair, 2)) {
            value = logarithmic ? std::exp(mean + deviation * value) : mean + deviation * value;
        }
    });
}

} // namespace
} // namespace strideview::runtime

using namespace strideview::runtime;

extern "C" {

void __sv_xorwow_skip(unsigned* words, unsigned long long sequences, unsigned long long steps) {
    static const auto& jumps = *new std::vector(xorwowJumps());
    XorwowWords state;
    std::copy_n(words, state.size(), state.begin());
    for (; sequences != 0; sequences &= sequences - 1) {
        state = jumped(jumps[67 + static_cast<std::size_t>(std::countr_zero(sequences))], state);
    }
    for (; steps != 0; steps &= steps - 1) {
        state = jumped(jumps[static_cast<std::size_t>(std::countr_zero(steps))], state);
    }
    std::ranges::copy(state, words);
}

void __sv_random_differs() {
    // Blocks on several cores may get here at once.
    [[maybe_unused]] static const bool noted =
        machine().replayed == nullptr && (noteOtherNumbers(), true);
}

curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type) {
    return createGenerator(__func__, generator, type, false);
}
curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t type) {
    return createGenerator(__func__, generator, type, true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
    return withGenerator(__func__, generator, [&](LibraryCall& call) {
        // It frees the generator's device memory, which waits for the work that may be using that.
        machine().waitForAll();
        generator->sequences = std::vector<Xorwow>();
        generators().erase(generator);
        call.describe("The generator ends.");
    });
}

curandStatus_t curandGetVersion(int* version) {
    storeAnswer(version, CURAND_VERSION);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
    return withGenerator(__func__, generator, [&](LibraryCall& call) {
        generator->stream = stream;
        call.describe("The generator's later work goes into this stream.");
    });
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed) {
    return restartWith(__func__, generator, &Generator::seed, seed);
}
curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
    return restartWith(__func__, generator, &Generator::offset, offset);
}
curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t order) {
    return restartWith(__func__, generator, &Generator::ordering, order);
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
    return withGenerator(__func__, generator, [](LibraryCall& call) {
        call.describe("The generator's states are set up, as its first use would do.");
    });
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned* output, size_t n) {
    return generate<unsigned>(__func__, generator, output, n, 1,
                              [](Xorwow& state, unsigned* value) { *value = next(state); });
}
curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* output, size_t n) {
    return generate<float>(__func__, generator, output, n, 1, [](Xorwow& state, float* value) {
        *value = __sv_random::unitFloat(next(state));
    });
}
curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* output, size_t n) {
    return generate<double>(__func__, generator, output, n, 1,
                            [](Xorwow& state, double* value) { *value = unitDouble(state); });
}
curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* output, size_t n,
                                    float mean, float stddev) {
    return generateNormal(__func__, generator, output, n, mean, stddev, false);
}
curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double* output, size_t n,
                                          double mean, double stddev) {
    return generateNormal(__func__, generator, output, n, mean, stddev, false);
}
curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float* output, size_t n,
                                       float mean, float stddev) {
    return generateNormal(__func__, generator, output, n, mean, stddev, true);
}
curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double* output, size_t n,
                                             double mean, double stddev) {
    return generateNormal(__func__, generator, output, n, mean, stddev, true);
}
curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned* output, size_t n,
                                     double lambda) {
    if (!(lambda > 0)) {
        return withGenerator(__func__, generator, [&](LibraryCall& call) {
            call.refuse({CURAND_STATUS_OUT_OF_RANGE, "CURAND_STATUS_OUT_OF_RANGE"},
                        fmt::format("{} is given lambda = {}, which must be positive.",
                                    call.function(), lambda),
                        {"lambda is out of range", "It is the mean of the counts.",
                         "Pass a positive mean."});
        });
    }
    __sv_random_differs();
    return generate<unsigned>(
        __func__, generator, output, n, 1,
        [lambda](Xorwow& state, unsigned* value) { *value = poisson(state, lambda); });
}
}
