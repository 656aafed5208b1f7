// Stands in for cuBLAS's header on the simulated device.
#pragma once
#pragma clang system_header

// Programs test these to see whether cuBLAS's types are there.
#define CUBLAS_V2_H_
#define CUBLAS_API_H_

#include <cuComplex.h>
// NVIDIA's header brings the 16-bit types along.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <strideview/cublas_api.h>

// Before CUDA 11, the type of a product's arithmetic was given as a cudaDataType.
__SV_HOST cublasComputeType_t __sv_compute_type(cudaDataType type) {
    return type == CUDA_R_16F   ? CUBLAS_COMPUTE_16F
           : type == CUDA_R_64F ? CUBLAS_COMPUTE_64F
                                : CUBLAS_COMPUTE_32F;
}

__SV_HOST cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                                      cublasOperation_t transb, int m, int n, int k,
                                      const void* alpha, const void* a, cudaDataType aType, int lda,
                                      const void* b, cudaDataType bType, int ldb, const void* beta,
                                      void* c, cudaDataType cType, int ldc, cudaDataType type,
                                      cublasGemmAlgo_t algorithm) {
    return cublasGemmEx(handle, transa, transb, m, n, k, alpha, a, aType, lda, b, bType, ldb, beta,
                        c, cType, ldc, __sv_compute_type(type), algorithm);
}

__SV_HOST cublasStatus_t cublasGemmBatchedEx(cublasHandle_t handle, cublasOperation_t transa,
                                             cublasOperation_t transb, int m, int n, int k,
                                             const void* alpha, const void* const* a,
                                             cudaDataType aType, int lda, const void* const* b,
                                             cudaDataType bType, int ldb, const void* beta,
                                             void* const* c, cudaDataType cType, int ldc, int count,
                                             cudaDataType type, cublasGemmAlgo_t algorithm) {
    return cublasGemmBatchedEx(handle, transa, transb, m, n, k, alpha, a, aType, lda, b, bType, ldb,
                               beta, c, cType, ldc, count, __sv_compute_type(type), algorithm);
}

__SV_HOST cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k,
    const void* alpha, const void* a, cudaDataType aType, int lda, long long strideA, const void* b,
    cudaDataType bType, int ldb, long long strideB, const void* beta, void* c, cudaDataType cType,
    int ldc, long long strideC, int count, cudaDataType type, cublasGemmAlgo_t algorithm) {
    return cublasGemmStridedBatchedEx(handle, transa, transb, m, n, k, alpha, a, aType, lda,
                                      strideA, b, bType, ldb, strideB, beta, c, cType, ldc, strideC,
                                      count, __sv_compute_type(type), algorithm);
}

// The names that NVIDIA's library exports, which some programs call.
#define cublasCreate_v2 cublasCreate
#define cublasDestroy_v2 cublasDestroy
#define cublasSetStream_v2 cublasSetStream
#define cublasSetPointerMode_v2 cublasSetPointerMode
#define cublasSgemm_v2 cublasSgemm
#define cublasSgemv_v2 cublasSgemv
#define cublasSaxpy_v2 cublasSaxpy
#define cublasSdot_v2 cublasSdot
#define cublasSscal_v2 cublasSscal
#define cublasSnrm2_v2 cublasSnrm2
#define cublasDgemm_v2 cublasDgemm
#define cublasDgemv_v2 cublasDgemv
#define cublasDaxpy_v2 cublasDaxpy
#define cublasDdot_v2 cublasDdot
#define cublasDscal_v2 cublasDscal
#define cublasDnrm2_v2 cublasDnrm2
