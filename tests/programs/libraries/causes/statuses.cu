// Library calls that are refused, and the statuses that they return.
#include <cstdio>
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>

#define SHOW(call) printf("%d: %s\n", static_cast<int>(call), #call)

int main() {
    const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T, letter = cublasOperation_t('N');
    const float one = 1;
    float host[64] = {}, *a, *c;
    cudaMalloc(&a, sizeof host);
    cudaMalloc(&c, sizeof host);
    cudaMemset(a, 0, sizeof host);
    cudaMemset(c, 0, sizeof host);
    cublasHandle_t blas;
    cublasCreate(&blas);
    // next: error library-argument: never made
    SHOW(cublasSscal(nullptr, 4, &one, a, 1));
    // next: error library-argument: ldc must be at least 6
    SHOW(cublasSgemm(blas, N, N, 6, 4, 3, &one, a, 6, a, 3, &one, c, 4));
    // next: error library-argument: A is stored with 5 rows
    SHOW(cublasSgemm(blas, T, N, 2, 4, 5, &one, a, 2, a, 5, &one, c, 2));
    // next: error library-argument: k = -1
    SHOW(cublasSgemm(blas, N, N, 2, 2, -1, &one, a, 2, a, 2, &one, c, 2));
    // next: error library-argument: transa = 78
    SHOW(cublasSgemm(blas, letter, N, 2, 2, 2, &one, a, 2, a, 2, &one, c, 2));
    // next: error library-argument: null pointer for beta
    SHOW(cublasSgemm(blas, N, N, 2, 2, 2, &one, a, 2, a, 2, 0, c, 2));
    SHOW(cublasSgemv(blas, N, 2, 2, &one, a, 2, a, 0, &one, c, 1));
    // next: error library-argument: rearranged in place
    SHOW(cublasSgeam(blas, T, N, 2, 2, &one, a, 2, &one, c, 2, a, 2));
    // next: error library-argument: types do not go together
    SHOW(cublasSgemmEx(blas, N, N, 2, 2, 2, &one, a, CUDA_R_16F, 2, a, CUDA_R_32F, 2, &one, c,
                       CUDA_R_32F, 2));
    // next: error library-argument: incy = 0
    SHOW(cublasSetVector(4, sizeof(float), host, 1, a, 0));
    // next: error library-argument: lda must be at least 4
    SHOW(cublasSetMatrix(4, 2, sizeof(float), host, 2, a, 4));
    // next: error copy-overrun: y as 80 elements
    SHOW(cublasGetVector(80, sizeof(float), a, 1, host, 1));
    // next: error copy-direction: source first
    SHOW(cublasSetVector(4, sizeof(float), a, 1, host, 1));
    SHOW(cublasSgemm(blas, N, N, 0, 2, 2, &one, a, 1, a, 2, &one, c, 1));
    SHOW(cublasSscal(blas, -1, &one, a, 1));
    cublasDestroy(blas);

    auto* z = reinterpret_cast<cufftComplex*>(a);
    int sizes[]{2, 2, 2, 2};
    cufftHandle plan;
    // next: error library-argument: 0 for a dimension's size
    SHOW(cufftPlan1d(&plan, 0, CUFFT_C2C, 1));
    // next: error library-argument: 0 for batch
    SHOW(cufftPlan1d(&plan, 8, CUFFT_C2C, 0));
    // next: error library-argument: no cufftType
    SHOW(cufftPlan1d(&plan, 8, cufftType(1), 1));
    // next: error library-argument: rank = 4
    SHOW(cufftPlanMany(&plan, 4, sizes, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 1));
    // next: error library-argument: 0 for istride
    SHOW(cufftPlanMany(&plan, 1, sizes, sizes, 0, 2, sizes, 1, 2, CUFFT_C2C, 1));
    SHOW(cufftPlan1d(&plan, 8, CUFFT_C2C, 1));
    // next: error library-argument: plan of type CUFFT_C2C
    SHOW(cufftExecR2C(plan, c, z));
    // next: error library-argument: direction = 0
    SHOW(cufftExecC2C(plan, z, z, 0));
    // next: error library-argument: null pointer for odata
    SHOW(cufftExecC2C(plan, z, nullptr, CUFFT_FORWARD));
    SHOW(cufftDestroy(plan));
    SHOW(cufftExecC2C(plan, z, z, CUFFT_FORWARD));

    curandGenerator_t generator;
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    // next: error library-argument: must be even
    SHOW(curandGenerateNormal(generator, a, 7, 0, 1));
    // next: error library-argument: lambda = -1
    SHOW(curandGeneratePoisson(generator, reinterpret_cast<unsigned*>(a), 8, -1));
    curandDestroyGenerator(generator);
    cudaFree(a);
    cudaFree(c);
}
