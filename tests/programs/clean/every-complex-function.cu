// Each function of cuComplex.h in both precisions, in a kernel and on the host.
#include <cstdio>
#include <cuComplex.h>

#define SHOW(f, z) printf(" (%.3f %.3f)", cuCreal##f(z), cuCimag##f(z))

#define SHOW_ALL(f, a, b)                                                                          \
    SHOW(f, cuCadd##f(a, b));                                                                      \
    SHOW(f, cuCsub##f(a, b));                                                                      \
    SHOW(f, cuCmul##f(a, b));                                                                      \
    SHOW(f, cuCdiv##f(a, b));                                                                      \
    SHOW(f, cuCfma##f(a, b, a));                                                                   \
    SHOW(f, cuConj##f(a));                                                                         \
    printf(" %.3f\n", cuCabs##f(a))

__host__ __device__ void compute(float real) {
    const cuFloatComplex a = make_cuFloatComplex(real, 4);
    const cuDoubleComplex b = make_cuDoubleComplex(1, -2);
    SHOW_ALL(f, a, cuComplexDoubleToFloat(b));
    SHOW_ALL(, cuComplexFloatToDouble(a), b);
}

__global__ void onDevice(float real) {
    compute(real);
}

int main() {
    onDevice<<<1, 1>>>(3);
    cudaDeviceSynchronize();
    compute(-3);
    return 0;
}
