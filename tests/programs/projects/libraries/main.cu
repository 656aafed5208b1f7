// For the real GPU: it needs three libraries and relocatable device code, and no option names them.
#include <cstdio>
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>

__global__ void child(float* values) {
    values[threadIdx.x] = threadIdx.x + 1;
}

__global__ void parent(float* values) {
    child<<<1, 4>>>(values);
}

int main() {
    float* values;
    cudaMalloc(&values, 4 * sizeof(float));
    parent<<<1, 1>>>(values);
    cublasHandle_t handle;
    cublasCreate(&handle);
    float sum = 0;
    cublasSasum(handle, 4, values, 1, &sum);
    cublasDestroy(handle);
    cufftHandle plan;
    const int planned = cufftPlan1d(&plan, 4, CUFFT_C2C, 1);
    cufftDestroy(plan);
    curandGenerator_t generator;
    const int made = curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    curandDestroyGenerator(generator);
    printf("%g %d %d\n", sum, planned, made);
    cudaFree(values);
}
