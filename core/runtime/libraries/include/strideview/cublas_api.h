// The part of cuBLAS that the simulated device has. The runtime's types must be declared first.
#pragma once
// NOLINTBEGIN(readability-identifier-naming,performance-enum-size)

#include "library_types.h"

#define CUBLAS_VER_MAJOR 13
#define CUBLAS_VER_MINOR 0
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VERSION 130000

enum cublasStatus_t {
    CUBLAS_STATUS_SUCCESS = 0,
    CUBLAS_STATUS_NOT_INITIALIZED = 1,
    CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7,
    CUBLAS_STATUS_ARCH_MISMATCH = 8,
    CUBLAS_STATUS_MAPPING_ERROR = 11,
    CUBLAS_STATUS_EXECUTION_FAILED = 13,
    CUBLAS_STATUS_INTERNAL_ERROR = 14,
    CUBLAS_STATUS_NOT_SUPPORTED = 15,
    CUBLAS_STATUS_LICENSE_ERROR = 16,
};
enum cublasOperation_t : unsigned { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C, CUBLAS_OP_HERMITAN = 2 };
enum cublasFillMode_t : unsigned {
    CUBLAS_FILL_MODE_LOWER,
    CUBLAS_FILL_MODE_UPPER,
    CUBLAS_FILL_MODE_FULL
};
enum cublasDiagType_t : unsigned { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT };
enum cublasSideMode_t : unsigned { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT };
enum cublasPointerMode_t : unsigned { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE };
enum cublasAtomicsMode_t : unsigned { CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_ATOMICS_ALLOWED };
enum cublasMath_t : unsigned {
    CUBLAS_DEFAULT_MATH,
    CUBLAS_TENSOR_OP_MATH,
    CUBLAS_PEDANTIC_MATH,
    CUBLAS_TF32_TENSOR_OP_MATH,
    CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16,
};
enum cublasGemmAlgo_t : int {
    CUBLAS_GEMM_DEFAULT = -1,
    CUBLAS_GEMM_DFALT = -1,
    CUBLAS_GEMM_ALGO0 = 0,
    CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
    CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
    CUBLAS_GEMM_ALGO0_TENSOR_OP = 100,
};
enum cublasComputeType_t {
    CUBLAS_COMPUTE_16F = 64,
    CUBLAS_COMPUTE_16F_PEDANTIC = 65,
    CUBLAS_COMPUTE_32F = 68,
    CUBLAS_COMPUTE_32F_PEDANTIC = 69,
    CUBLAS_COMPUTE_64F = 70,
    CUBLAS_COMPUTE_64F_PEDANTIC = 71,
    CUBLAS_COMPUTE_32F_FAST_16F = 74,
    CUBLAS_COMPUTE_32F_FAST_16BF = 75,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77,
};
using cublasDataType_t = cudaDataType_t;
using cublasHandle_t = struct cublasContext*;

extern "C" {

cublasStatus_t cublasCreate(cublasHandle_t* handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasGetVersion(cublasHandle_t handle, int* version);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode);
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode);
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* workspace, size_t bytes);
const char* cublasGetStatusName(cublasStatus_t status);
const char* cublasGetStatusString(cublasStatus_t status);

cublasStatus_t cublasSetVector(int n, int elemSize, const void* x, int incx, void* y, int incy);
cublasStatus_t cublasGetVector(int n, int elemSize, const void* x, int incx, void* y, int incy);
cublasStatus_t cublasSetMatrix(int rows, int cols, int elemSize, const void* a, int lda, void* b,
                               int ldb);
cublasStatus_t cublasGetMatrix(int rows, int cols, int elemSize, const void* a, int lda, void* b,
                               int ldb);
cublasStatus_t cublasSetVectorAsync(int n, int elemSize, const void* x, int incx, void* y, int incy,
                                    cudaStream_t stream);
cublasStatus_t cublasGetVectorAsync(int n, int elemSize, const void* x, int incx, void* y, int incy,
                                    cudaStream_t stream);
cublasStatus_t cublasSetMatrixAsync(int rows, int cols, int elemSize, const void* a, int lda,
                                    void* b, int ldb, cudaStream_t stream);
cublasStatus_t cublasGetMatrixAsync(int rows, int cols, int elemSize, const void* a, int lda,
                                    void* b, int ldb, cudaStream_t stream);

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define __SV_CUBLAS_PRODUCTS(P, T)                                                                 \
    cublasStatus_t cublas##P##gemm(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, \
                                   int, const T*, const T*, int, const T*, int, const T*, T*,      \
                                   int);                                                           \
    cublasStatus_t cublas##P##gemmBatched(cublasHandle_t, cublasOperation_t, cublasOperation_t,    \
                                          int, int, int, const T*, const T* const*, int,           \
                                          const T* const*, int, const T*, T* const*, int, int);    \
    cublasStatus_t cublas##P##gemmStridedBatched(                                                  \
        cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int, const T*, const T*,   \
        int, long long, const T*, int, long long, const T*, T*, int, long long, int);

#define __SV_CUBLAS_REAL(P, p, T)                                                                  \
    __SV_CUBLAS_PRODUCTS(P, T)                                                                     \
    cublasStatus_t cublasI##p##amax(cublasHandle_t, int, const T*, int, int*);                     \
    cublasStatus_t cublasI##p##amin(cublasHandle_t, int, const T*, int, int*);                     \
    cublasStatus_t cublas##P##asum(cublasHandle_t, int, const T*, int, T*);                        \
    cublasStatus_t cublas##P##nrm2(cublasHandle_t, int, const T*, int, T*);                        \
    cublasStatus_t cublas##P##dot(cublasHandle_t, int, const T*, int, const T*, int, T*);          \
    cublasStatus_t cublas##P##axpy(cublasHandle_t, int, const T*, const T*, int, T*, int);         \
    cublasStatus_t cublas##P##copy(cublasHandle_t, int, const T*, int, T*, int);                   \
    cublasStatus_t cublas##P##swap(cublasHandle_t, int, T*, int, T*, int);                         \
    cublasStatus_t cublas##P##scal(cublasHandle_t, int, const T*, T*, int);                        \
    cublasStatus_t cublas##P##rot(cublasHandle_t, int, T*, int, T*, int, const T*, const T*);      \
    cublasStatus_t cublas##P##gemv(cublasHandle_t, cublasOperation_t, int, int, const T*,          \
                                   const T*, int, const T*, int, const T*, T*, int);               \
    cublasStatus_t cublas##P##ger(cublasHandle_t, int, int, const T*, const T*, int, const T*,     \
                                  int, T*, int);                                                   \
    cublasStatus_t cublas##P##symv(cublasHandle_t, cublasFillMode_t, int, const T*, const T*, int, \
                                   const T*, int, const T*, T*, int);                              \
    cublasStatus_t cublas##P##syr(cublasHandle_t, cublasFillMode_t, int, const T*, const T*, int,  \
                                  T*, int);                                                        \
    cublasStatus_t cublas##P##trmv(cublasHandle_t, cublasFillMode_t, cublasOperation_t,            \
                                   cublasDiagType_t, int, const T*, int, T*, int);                 \
    cublasStatus_t cublas##P##trsv(cublasHandle_t, cublasFillMode_t, cublasOperation_t,            \
                                   cublasDiagType_t, int, const T*, int, T*, int);                 \
    cublasStatus_t cublas##P##symm(cublasHandle_t, cublasSideMode_t, cublasFillMode_t, int, int,   \
                                   const T*, const T*, int, const T*, int, const T*, T*, int);     \
    cublasStatus_t cublas##P##syrk(cublasHandle_t, cublasFillMode_t, cublasOperation_t, int, int,  \
                                   const T*, const T*, int, const T*, T*, int);                    \
    cublasStatus_t cublas##P##trsm(cublasHandle_t, cublasSideMode_t, cublasFillMode_t,             \
                                   cublasOperation_t, cublasDiagType_t, int, int, const T*,        \
                                   const T*, int, T*, int);                                        \
    cublasStatus_t cublas##P##trmm(cublasHandle_t, cublasSideMode_t, cublasFillMode_t,             \
                                   cublasOperation_t, cublasDiagType_t, int, int, const T*,        \
                                   const T*, int, const T*, int, T*, int);                         \
    cublasStatus_t cublas##P##geam(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, \
                                   const T*, const T*, int, const T*, const T*, int, T*, int);     \
    cublasStatus_t cublas##P##dgmm(cublasHandle_t, cublasSideMode_t, int, int, const T*, int,      \
                                   const T*, int, T*, int);
// NOLINTEND(bugprone-macro-parentheses)

struct __half;
__SV_CUBLAS_PRODUCTS(H, __half)
__SV_CUBLAS_REAL(S, s, float)
__SV_CUBLAS_REAL(D, d, double)

cublasStatus_t cublasSgemmEx(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int,
                             const float*, const void*, cudaDataType, int, const void*,
                             cudaDataType, int, const float*, void*, cudaDataType, int);
cublasStatus_t cublasGemmEx(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int,
                            const void*, const void*, cudaDataType, int, const void*, cudaDataType,
                            int, const void*, void*, cudaDataType, int, cublasComputeType_t,
                            cublasGemmAlgo_t);
cublasStatus_t cublasGemmBatchedEx(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int,
                                   int, const void*, const void* const*, cudaDataType, int,
                                   const void* const*, cudaDataType, int, const void*, void* const*,
                                   cudaDataType, int, int, cublasComputeType_t, cublasGemmAlgo_t);
cublasStatus_t cublasGemmStridedBatchedEx(cublasHandle_t, cublasOperation_t, cublasOperation_t, int,
                                          int, int, const void*, const void*, cudaDataType, int,
                                          long long, const void*, cudaDataType, int, long long,
                                          const void*, void*, cudaDataType, int, long long, int,
                                          cublasComputeType_t, cublasGemmAlgo_t);
}
// NOLINTEND(readability-identifier-naming,performance-enum-size)
