// Arithmetic, conversions, shuffles and atomics in both formats of 16 bits.
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

constexpr int count = 64;

__global__ void axpy(half scale, const half* x, half* y) {
    const half2* pairs = reinterpret_cast<const half2*>(x);
    half2* results = (half2*)y;
    results[threadIdx.x] =
        __hfma2(__half2half2(scale), __ldg(pairs + threadIdx.x), results[threadIdx.x]);
}

template <class T>
__global__ void total(const T* values, T* sum) {
    __shared__ T tile[count];
    tile[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    T part = tile[count - 1 - threadIdx.x];
    for (int step = 16; step > 0; step /= 2) {
        part += __shfl_down_sync(~0u, part, step);
    }
    if (threadIdx.x % 32 == 0) {
        atomicAdd(sum, part);
    }
}

template <class T, class Pair>
__global__ void functions(T a, T b) {
    const T all[] = {a + b,
                     a - b,
                     a * b,
                     a / b,
                     -a,
                     __habs(b),
                     __hmax(a, b),
                     __hmin(a, b),
                     __hfma(a, b, a),
                     __hadd_sat(a, a),
                     __hfma_relu(a, b, a),
                     hsqrt(a),
                     hrcp(a),
                     hexp(b),
                     hlog(a),
                     hfloor(b),
                     hceil(b),
                     hrint(a),
                     htrunc(b),
                     T(3),
                     T(0.1)};
    for (T value : all) {
        printf("%g ", (float)value);
    }
    Pair pair(a, b);
    pair = __hfma2(pair, __lowhigh2highlow(pair), -Pair(b, a));
    printf("| %g %g %d %d %d %d\n", __low2float(pair), __high2float(pair), a > b, __hle(a, b),
           __hisnan(a), (int)b);
}

__global__ void conversions(float x) {
    const half rounded[] = {__float2half(x), __float2half_rz(x), __float2half_rd(x),
                            __float2half_ru(x), __double2half(x)};
    for (half value : rounded) {
        printf("%04x ", __half_as_ushort(value));
    }
    printf("%04x %04x %04x %d %d %u\n", __bfloat16_as_ushort(__float2bfloat16(x)),
           __bfloat16_as_ushort(__float2bfloat16_rz(x)),
           __bfloat16_as_ushort(__float2bfloat16_ru(x)), __half2int_rn(rounded[0]),
           __half2short_rd(rounded[0]), __half2uint_rz(rounded[0]));
}

int main() {
    half host[count], *x, *y;
    for (int i = 0; i < count; ++i) {
        host[i] = __float2half(i / 7.f);
    }
    cudaMalloc(&x, sizeof host);
    cudaMalloc(&y, sizeof host);
    cudaMemcpy(x, host, sizeof host, cudaMemcpyHostToDevice);
    cudaMemcpy(y, host, sizeof host, cudaMemcpyHostToDevice);
    axpy<<<1, count / 2>>>(1.5f, x, y);
    cudaMemset(x, 0, sizeof(half));
    total<<<1, count>>>(y, x);
    cudaMemcpy(host, x, sizeof(half), cudaMemcpyDeviceToHost);
    printf("%g\n", __half2float(host[0]));

    nv_bfloat16* brain;
    cudaMallocManaged(&brain, (count + 1) * sizeof *brain);
    for (int i = 0; i <= count; ++i) {
        brain[i] = (count - i) / 3.f;
    }
    total<<<1, count>>>(brain, brain + count);
    cudaDeviceSynchronize();
    printf("%g\n", float(brain[count]));

    functions<half, half2><<<1, 1>>>(2.5f, -1.3f);
    functions<nv_bfloat16, nv_bfloat162><<<1, 1>>>(2.5f, -1.3f);
    for (float value : {0.1f, -2.5f, 2049.f, 65519.f, 65520.f, -1e9f, 3e-8f, 1e-40f, -0.f, NAN}) {
        conversions<<<1, 1>>>(value);
    }
    cudaDeviceSynchronize();
    cudaFree(x);
    cudaFree(y);
    cudaFree(brain);
}
