// Bit and conversion intrinsics, and min and max with mixed types.
#include <cstdio>

__global__ void bits(unsigned u, int n, float f) {
    printf("%d %d %d %d %x\n", __popc(u), __clz(u), __ffs(u), __clz(u - u), __brev(u));
    unsigned long long wide = (unsigned long long)u << 30;
    printf("%d %d %d\n", __popcll(wide), __clzll(wide), __ffsll(wide));
    printf("%d %u %d %u %x\n", __mul24(n, 3), __umulhi(u, u << 12), __mulhi(n, 1 << 30),
           __sad(n, 4, 1), __byte_perm(u, 0, 0x0123));
    printf("%d %d %d %d\n", __float2int_rn(f), __float2int_rz(-f), __float2int_ru(f),
           __float2int_rd(-f));
    printf("%x %g %g\n", __float_as_uint(f), __int2float_rn(n),
           __longlong_as_double(__double_as_longlong(f)));
    printf("%u %g %g %d %lld\n", min(threadIdx.x + 9, 4), max(f, 0.0), min(f, 1.0f), abs(n),
           max(1ll << 40, (long long)n));
}

int main() {
    bits<<<1, 1>>>(0x12340u, -7, 2.5f);
    cudaDeviceSynchronize();
    printf("%d %g\n", min(3, 4), max(1.5, 2.5));
    return 0;
}
