// The generators of cuRAND whose numbers are a GPU's, in kernels and from the host.
#include <cstdio>
#include <curand.h>
#include <curand_kernel.h>
#include <vector>

template <class State>
__global__ void seed(State* states) {
    curand_init(1234, threadIdx.x * 1000, 5, &states[threadIdx.x]);
}

template <class State>
__global__ void draw(State* states) {
    State state = states[threadIdx.x];
    const unsigned bits = curand(&state);
    const float uniform = curand_uniform(&state);
    const float first = curand_normal(&state);
    const float second = curand_normal(&state);
    const double wide = curand_uniform_double(&state);
    printf("%u %.7f %.3f %.3f %.12f\n", bits, uniform, first, second, wide);
    states[threadIdx.x] = state;
}

template <class State>
void inKernels() {
    State* states;
    cudaMalloc(&states, 2 * sizeof(State));
    seed<<<1, 2>>>(states);
    draw<<<1, 2>>>(states);
    draw<<<1, 2>>>(states);
    cudaFree(states);
    printf("%zu bytes\n", sizeof(State));
}

const int count = 10000;

template <class T, class Generate>
void fromHost(const char* format, unsigned long long offset, Generate generate) {
    curandGenerator_t generator;
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    curandSetPseudoRandomGeneratorSeed(generator, 42);
    curandSetGeneratorOffset(generator, offset);
    T* device;
    cudaMalloc(&device, count * sizeof(T));
    std::vector<T> values(count);
    for (int round = 0; round < 2; ++round) {
        generate(generator, device);
        cudaMemcpy(values.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost);
        for (const int index : {0, 1, 2, 4096, count - 1}) {
            printf(format, values[index]);
        }
        printf("\n");
    }
    cudaFree(device);
    curandDestroyGenerator(generator);
}

int main() {
    inKernels<curandState>();
    inKernels<curandStatePhilox4_32_10_t>();
    fromHost<unsigned>(" %u", 5000, [](auto from, auto* to) { curandGenerate(from, to, count); });
    fromHost<float>(" %.7f", 0,
                    [](auto from, auto* to) { curandGenerateUniform(from, to, count); });
    fromHost<double>(" %.12f", 0,
                     [](auto from, auto* to) { curandGenerateUniformDouble(from, to, count); });
    fromHost<float>(" %.3f", 0,
                    [](auto from, auto* to) { curandGenerateNormal(from, to, count, 1, 2); });
    fromHost<double>(" %.9f", 0, [](auto from, auto* to) {
        curandGenerateLogNormalDouble(from, to, count, 0, 1);
    });
}
