// Each atomic function for each of its types and scopes: the value it returns and the one it
// leaves.
#include <cstdio>
#include <type_traits>

// The three scopes update a cell each, and must agree.
#define TRY(name, start, ...)                                                                      \
    do {                                                                                           \
        c[0] = c[1] = c[2] = (start);                                                              \
        const T old[] = {name(c, __VA_ARGS__), name##_block(c + 1, __VA_ARGS__),                   \
                         name##_system(c + 2, __VA_ARGS__)};                                       \
        const bool agree = old[0] == old[1] && old[0] == old[2] && c[0] == c[1] && c[0] == c[2];   \
        printf("  %s %.15g to %.15g%s\n", #name, (double)old[0], (double)c[0],                     \
               agree ? "" : ", but the scopes differ");                                            \
    } while (0)

// `high` has a bit set that tells a signed type from an unsigned one, or a wide one from a narrow.
template <class T>
__global__ void update(T* c, T high) {
    constexpr bool real = std::is_floating_point<T>::value;
    constexpr bool signedWide = std::is_same<T, long long>::value;
    if constexpr (!signedWide) {
        TRY(atomicAdd, high, T(3));
    }
    if constexpr (!signedWide && !std::is_same<T, double>::value) {
        TRY(atomicExch, T(3), high);
    }
    if constexpr (!real) {
        TRY(atomicMin, T(3), high);
        TRY(atomicMax, T(3), high);
    }
    if constexpr (!real && !signedWide) {
        TRY(atomicAnd, high + 12, high + 10);
        TRY(atomicOr, T(12), high + 10);
        TRY(atomicXor, high + 12, T(10));
        TRY(atomicCAS, high, high, T(7));
        TRY(atomicCAS, high, T(0), T(7));
    }
    if constexpr (!real && sizeof(T) == 4) {
        TRY(atomicSub, T(3), T(5));
    }
    if constexpr (std::is_same<T, unsigned>::value) {
        TRY(atomicInc, 3u, 4u);
        TRY(atomicInc, 4u, 4u);
        TRY(atomicDec, 3u, 4u);
        TRY(atomicDec, 0u, 4u);
        TRY(atomicDec, 9u, 4u);
    }
}

__global__ void swapHalf(unsigned short* pair) {
    pair[0] = 1;
    pair[1] = 2;
    const unsigned short old = atomicCAS(pair + 1, (unsigned short)2, (unsigned short)65535);
    printf("unsigned short\n  atomicCAS %d to %d, beside %d\n", old, pair[1], pair[0]);
}

template <class T>
void run(const char* type, T high) {
    T* cells;
    cudaMalloc(&cells, 3 * sizeof(T));
    printf("%s\n", type);
    update<<<1, 1>>>(cells, high);
    cudaDeviceSynchronize();
    cudaFree(cells);
}

int main() {
    run("int", -16);
    run("unsigned", 1u << 31);
    run("long long", -(1ll << 40));
    run("unsigned long long", 1ull << 40);
    run("float", 0.25f);
    run("double", 1e10 + 0.25);
    unsigned short* pair;
    cudaMalloc(&pair, 2 * sizeof(unsigned short));
    swapHalf<<<1, 1>>>(pair);
    cudaDeviceSynchronize();
    cudaFree(pair);
    return 0;
}
