// Arithmetic and conversions that round to nearest, towards zero, up and down. All are exact.
#include <cstdio>

#define SHOW(format, name, ...)                                                                    \
    printf(#name " " format " " format " " format " " format "\n", name##_rn(__VA_ARGS__),         \
           name##_rz(__VA_ARGS__), name##_ru(__VA_ARGS__), name##_rd(__VA_ARGS__))

#define SHOW_ARITHMETIC(format, prefix, fused)                                                     \
    SHOW(format, prefix##add, one, tiny);                                                          \
    SHOW(format, prefix##sub, tiny, one);                                                          \
    SHOW(format, prefix##mul, tenth, tenth);                                                       \
    SHOW(format, prefix##div, -one, 3 * one);                                                      \
    SHOW(format, prefix##rcp, 3 * one);                                                            \
    SHOW(format, prefix##sqrt, 2 * one);                                                           \
    SHOW(format, fused, tenth, tenth, -one)

__global__ void floats(float one, float tenth, float tiny) {
    SHOW_ARITHMETIC("%.9g", __f, __fmaf);
    SHOW("%.9g", __fmaf_ieee, tenth, tenth, one);
    printf("__frsqrt_rn %.9g\n", __frsqrt_rn(2 * one));
}

__global__ void doubles(double one, double tenth, double tiny) {
    SHOW_ARITHMETIC("%.17g", __d, __fma);
}

__global__ void toIntegers(float f, double d) {
    SHOW("%d", __float2int, -f);
    SHOW("%u", __float2uint, f);
    SHOW("%lld", __float2ll, -f);
    SHOW("%llu", __float2ull, f);
    SHOW("%d", __double2int, -d);
    SHOW("%u", __double2uint, d);
    SHOW("%lld", __double2ll, -d);
    SHOW("%llu", __double2ull, d);
}

// Neither number fits into the mantissa that it is converted to.
__global__ void toReals(int n, long long wide, double tenth) {
    SHOW("%.0f", __int2float, -n);
    SHOW("%.0f", __uint2float, n);
    SHOW("%.0f", __ll2float, -wide);
    SHOW("%.0f", __ull2float, wide);
    SHOW("%.0f", __ll2double, -wide);
    SHOW("%.0f", __ull2double, wide);
    SHOW("%.9g", __double2float, tenth);
    printf("%.0f %.0f\n", __int2double_rn(-n), __uint2double_rn(-n));
}

int main() {
    floats<<<1, 1>>>(1, 0.1f, 1e-30f);
    cudaDeviceSynchronize();
    doubles<<<1, 1>>>(1, 0.1, 1e-30);
    cudaDeviceSynchronize();
    toIntegers<<<1, 1>>>(3.5f, 2.5);
    cudaDeviceSynchronize();
    toReals<<<1, 1>>>((1 << 24) + 3, (1ll << 53) + 3, 0.1);
    cudaDeviceSynchronize();
    return 0;
}
