// What nvcc lets pass: spaced launch brackets, a stray pragma, a missing return, "%"MACRO, and
// C headers that are not included.
// clang-format off
#include <stdio.h>

#define FORMAT "d"

__device__ int put(int *cell, int value)
{
    *cell = value;
}

__global__ void ramp(int *v, int step)
{
    int i = threadIdx.x;
#pragma unroll
    put(v + i, i * step);
}

void show(int value)
{
    printf("%"FORMAT"\n", value);
}

int main()
{
    int out[4];
    int *d;
    cudaMalloc((void **)&d, sizeof(out));
    ramp << <1, 4 >> > (d, 3);
    cudaMemcpy(out, d, sizeof(out), cudaMemcpyDeviceToHost);
    printf("%d %g %d\n", INT_MAX, sqrt(16.0), time(NULL) > 0);
    ramp <<< 1, 4 >> >(d, 1 << 2);
    cudaFree(d);
    show(out[3]);
    return 0;
}
