// Intrinsics for wide products, averages and bits; loads and stores with cache hints; the clocks.
#include <cstdio>

__global__ void integers(unsigned u, int n, long long wide) {
    printf("%llx %x %lld %llx\n", __brevll(wide), __umul24(u, 2), __mul64hi(wide, n * wide),
           __umul64hi(wide, wide));
    printf("%u %d %d %x %x\n", __usad(3, u, 1), __hadd(n, 2), __rhadd(n, 2), __uhadd(u, u + 1),
           __urhadd(u, u + 1));
    printf("%x %x\n", __funnelshift_l(u, 0xab, 8), __funnelshift_r(u, 0xab, 40));
    printf("%x %x %x\n", __funnelshift_lc(u, 0xab, 40), __funnelshift_rc(u, 0xab, 40),
           __funnelshift_rc(u, 0xab, 4));
}

__global__ void reinterpret(float f, double d) {
    printf("%x %g %g\n", __float_as_int(f), __int_as_float(__float_as_int(f) + (1 << 23)),
           __uint_as_float(__float_as_uint(f) ^ 1u << 31));
    printf("%x %x %g\n", __double2hiint(d), __double2loint(d),
           __hiloint2double(__double2hiint(d) + (1 << 20), __double2loint(d)));
}

__global__ void store(int* v) {
    __stwb(v, 1);
    __stcg(v + 1, 2);
    __stcs(v + 2, 3);
    __stwt(v + 3, 4);
    __threadfence_system();
}

__global__ void load(const int* v) {
    printf("%d %d %d %d %d %d\n", __ldg(v), __ldca(v + 1), __ldcg(v + 2), __ldcs(v + 3), __ldcv(v),
           __ldlu(v + 1));
}

__global__ void waitForClocks() {
    const clock_t start = clock();
    const long long wideStart = clock64();
    while (clock64() - wideStart < 10000) {
        __nanosleep(100);
    }
    printf("%d %d\n", clock() != start, clock64() > wideStart);
}

int main() {
    integers<<<1, 1>>>(0xf1234567, -7, 3ll << 40);
    cudaDeviceSynchronize();
    reinterpret<<<1, 1>>>(1.5f, 0.1);
    cudaDeviceSynchronize();
    int* v;
    cudaMalloc(&v, 4 * sizeof(int));
    store<<<1, 1>>>(v);
    load<<<1, 1>>>(v);
    cudaDeviceSynchronize();
    waitForClocks<<<1, 1>>>();
    cudaDeviceSynchronize();
    cudaFree(v);
    return 0;
}
