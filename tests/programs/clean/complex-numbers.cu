// cuComplex.h on both sides.
#include <cstdio>
#include <cuComplex.h>

__global__ void compute(cuFloatComplex* f, cuDoubleComplex* d) {
    cuComplex z = f[threadIdx.x];
    f[threadIdx.x] = cuCaddf(cuCmulf(z, z), cuConjf(z));
    cuDoubleComplex w = cuComplexFloatToDouble(z);
    d[threadIdx.x] = cuCdiv(cuCsub(cuCmul(w, w), w), make_cuDoubleComplex(0, 2));
}

int main() {
    cuFloatComplex f[2] = {make_cuFloatComplex(3, 4), make_cuComplex(-1, 2)};
    cuDoubleComplex d[2];
    printf("%.3f\n", cuCabsf(f[0]));
    cuFloatComplex* d_f;
    cuDoubleComplex* d_d;
    cudaMalloc(&d_f, sizeof f);
    cudaMalloc(&d_d, sizeof d);
    cudaMemcpy(d_f, f, sizeof f, cudaMemcpyHostToDevice);
    compute<<<1, 2>>>(d_f, d_d);
    cudaMemcpy(f, d_f, sizeof f, cudaMemcpyDeviceToHost);
    cudaMemcpy(d, d_d, sizeof d, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 2; ++i) {
        printf("%g %g, %g %g, %.3f\n", cuCrealf(f[i]), cuCimagf(f[i]), cuCreal(d[i]), cuCimag(d[i]),
               cuCabs(d[i]));
    }
    cudaFree(d_f);
    cudaFree(d_d);
    return 0;
}
