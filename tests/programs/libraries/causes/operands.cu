// Mistakes in the memory that library calls are given, which the libraries do not notice.
#include <cstdio>
#include <cublas_v2.h>
#include <cufft.h>
#include <curand_kernel.h>
#include <string>

float* zeros(int count) {
    float* device;
    cudaMalloc(&device, count * sizeof(float));
    cudaMemset(device, 0, count * sizeof(float));
    return device;
}

__global__ void draw(curandState* states, float* values) {
    // next: error uninitialised: states
    values[threadIdx.x] = curand_uniform(&states[threadIdx.x]) > 0.5F ? values[threadIdx.x] : 2;
}

int main(int count, char** arguments) {
    const std::string alone = count > 1 ? arguments[1] : "";
    const cublasOperation_t N = CUBLAS_OP_N;
    const float one = 1, zero = 0;
    float *a = zeros(12), *b = zeros(18), *c = zeros(24), host[24] = {};
    cublasHandle_t blas;
    cublasCreate(&blas);

    // alone: host
    if (alone == "host") {
        // next: error device-touches-host: B is in host memory
        return cublasSgemm(blas, N, N, 4, 6, 3, &one, a, 4, host, 3, &zero, c, 4);
    }
    // alone: table
    if (alone == "table") {
        float* table[]{a, b, c};
        // next: error device-touches-host: Aarray
        return cublasSgemmBatched(blas, N, N, 2, 2, 2, &one, table, 2, table + 1, 2, &zero,
                                  table + 2, 2, 1);
    }
    // alone: scalar
    if (alone == "scalar") {
        // next: error host-touches-device: CUBLAS_POINTER_MODE_DEVICE
        return cublasSscal(blas, 4, a, b, 1);
    }

    float *fresh, *managed, *pitched;
    cudaMalloc(&fresh, 24 * sizeof(float));
    // next: error uninitialised: old values of C
    cublasSgemm(blas, N, N, 4, 6, 3, &one, a, 4, b, 3, &one, fresh, 4);
    cudaMemcpy(host, fresh, sizeof host, cudaMemcpyDeviceToHost);
    printf("%g\n", host[0]);

    curandState* states;
    cudaMalloc(&states, 4 * sizeof(curandState));
    draw<<<1, 4>>>(states, c);
    cudaMemcpy(host, c, sizeof host, cudaMemcpyDeviceToHost);

    cudaMallocManaged(&managed, 4 * sizeof(float));
    cublasScopy(blas, 4, a, 1, managed, 1);
    // next: error missing-sync: cublasScopy
    printf("%g\n", managed[0]);

    // next: error out-of-bounds: Pass 4 for ldc
    cublasSgemm(blas, N, N, 4, 6, 3, &one, a, 4, b, 3, &zero, c, 6);
    // next: error out-of-bounds: incx = 2
    cublasSscal(blas, 12, &one, a, 2);
    size_t pitch;
    cudaMallocPitch(&pitched, &pitch, 4 * sizeof(float), 6);
    // next: error pitch-mismatch: ldc is not the pitch
    cublasSgemm(blas, N, N, 4, 6, 3, &one, a, 4, b, 3, &zero, pitched, 4);
    // next: error out-of-bounds: ldc is given in bytes
    cublasSgemm(blas, N, N, 4, 6, 3, &one, a, 4, b, 3, &zero, pitched, pitch);

    cufftHandle plan;
    cufftPlan1d(&plan, 12, CUFFT_R2C, 1);
    // next: error out-of-bounds: 12 / 2 + 1
    cufftExecR2C(plan, a, reinterpret_cast<cufftComplex*>(a));
    cufftDestroy(plan);

    cudaFree(b);
    // next: error use-after-free: cublasSscal
    cublasSscal(blas, 4, &one, b, 1);
    cublasDestroy(blas);
    // next: error library-argument: has been destroyed
    cublasSscal(blas, 4, &one, a, 1);
    cudaDeviceReset();
}
