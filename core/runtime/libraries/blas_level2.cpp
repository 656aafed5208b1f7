// The routines of cuBLAS on a matrix and vectors.

#include "core/runtime/libraries/blas_call.h"

namespace strideview::runtime {
namespace {

template <class T>
cublasStatus_t gemv(const char* function, cublasHandle_t handle, cublasOperation_t trans, int m,
                    int n, const T* alpha, const T* a, int lda, const T* x, int incx, const T* beta,
                    T* y, int incy) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        const CBLAS_TRANSPOSE operation = blas.operation("trans", trans);
        blas.size("m", m);
        blas.size("n", n);
        const BlasMatrix givenA{"A", a, m, n, lda};
        blas.matrices({givenA});
        blas.increment("incy", incy);
        if (m == 0 || n == 0) {
            return;
        }
        blas.queue();
        const T factor = blas.scalar("alpha", alpha);
        const T kept = blas.scalar("beta", beta);
        const T* left = blas.matrix<T>(givenA);
        const bool plain = trans == CUBLAS_OP_N;
        const T* input = blas.vector("x", x, plain ? n : m, incx);
        // Unlike BLAS, cuBLAS takes a distance of 0, and repeats the first element.
        const std::vector<T> repeated(incx == 0 ? static_cast<std::size_t>(plain ? n : m) : 0,
                                      *input);
        T* output = blas.vector("y", y, plain ? m : n, incy, useWith(kept));
        blasFor<T>(cblas_sgemv, cblas_dgemv)(CblasColMajor, operation, m, n, factor, left, lda,
                                             incx == 0 ? repeated.data() : input,
                                             incx == 0 ? 1 : incx, kept, output, incy);
    });
}

template <class T>
cublasStatus_t ger(const char* function, cublasHandle_t handle, int m, int n, const T* alpha,
                   const T* x, int incx, const T* y, int incy, T* a, int lda) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        blas.size("m", m);
        blas.size("n", n);
        const BlasMatrix givenA{"A", a, m, n, lda};
        blas.matrices({givenA});
        blas.increment("incx", incx);
        blas.increment("incy", incy);
        if (m == 0 || n == 0) {
            return;
        }
        blas.queue();
        const T factor = blas.scalar("alpha", alpha);
        const T* first = blas.vector("x", x, m, incx);
        const T* second = blas.vector("y", y, n, incy);
        blasFor<T>(cblas_sger, cblas_dger)(CblasColMajor, m, n, factor, first, incx, second, incy,
                                           blas.matrix<T>(givenA, BlasCall::Use::Update), lda);
    });
}

template <class T>
cublasStatus_t symv(const char* function, cublasHandle_t handle, cublasFillMode_t uplo, int n,
                    const T* alpha, const T* a, int lda, const T* x, int incx, const T* beta, T* y,
                    int incy) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        const CBLAS_UPLO half = blas.triangle(uplo);
        blas.size("n", n);
        const BlasMatrix givenA{"A", a, n, n, lda};
        blas.matrices({givenA});
        blas.increment("incx", incx);
        blas.increment("incy", incy);
        if (n == 0) {
            return;
        }
        blas.queue();
        const T factor = blas.scalar("alpha", alpha);
        const T kept = blas.scalar("beta", beta);
        const T* left = blas.matrix<T>(givenA, BlasCall::Use::Read, true);
        const T* first = blas.vector("x", x, n, incx);
        blasFor<T>(cblas_ssymv, cblas_dsymv)(CblasColMajor, half, n, factor, left, lda, first, incx,
                                             kept, blas.vector("y", y, n, incy, useWith(kept)),
                                             incy);
    });
}

template <class T>
cublasStatus_t syr(const char* function, cublasHandle_t handle, cublasFillMode_t uplo, int n,
                   const T* alpha, const T* x, int incx, T* a, int lda) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        const CBLAS_UPLO half = blas.triangle(uplo);
        blas.size("n", n);
        const BlasMatrix givenA{"A", a, n, n, lda};
        blas.matrices({givenA});
        blas.increment("incx", incx);
        if (n == 0) {
            return;
        }
        blas.queue();
        const T factor = blas.scalar("alpha", alpha);
        const T* first = blas.vector("x", x, n, incx);
        blasFor<T>(cblas_ssyr, cblas_dsyr)(CblasColMajor, half, n, factor, first, incx,
                                           blas.matrix<T>(givenA, BlasCall::Use::Update, true),
                                           lda);
    });
}

template <class T>
cublasStatus_t trmv(const char* function, cublasHandle_t handle, cublasFillMode_t uplo,
                    cublasOperation_t trans, cublasDiagType_t diag, int n, const T* a, int lda,
                    T* x, int incx) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        const CBLAS_UPLO half = blas.triangle(uplo);
        const CBLAS_TRANSPOSE operation = blas.operation("trans", trans);
        const CBLAS_DIAG diagonal = blas.diagonal(diag);
        blas.size("n", n);
        const BlasMatrix givenA{"A", a, n, n, lda};
        blas.matrices({givenA});
        blas.increment("incx", incx);
        if (n == 0) {
            return;
        }
        blas.queue();
        const T* left = blas.matrix<T>(givenA, BlasCall::Use::Read, true);
        blasFor<T>(cblas_strmv, cblas_dtrmv)(CblasColMajor, half, operation, diagonal, n, left, lda,
                                             blas.vector("x", x, n, incx, BlasCall::Use::Update),
                                             incx);
    });
}

template <class T>
cublasStatus_t trsv(const char* function, cublasHandle_t handle, cublasFillMode_t uplo,
                    cublasOperation_t trans, cublasDiagType_t diag, int n, const T* a, int lda,
                    T* x, int incx) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        const CBLAS_UPLO half = blas.triangle(uplo);
        const CBLAS_TRANSPOSE operation = blas.operation("trans", trans);
        const CBLAS_DIAG diagonal = blas.diagonal(diag);
        blas.size("n", n);
        const BlasMatrix givenA{"A", a, n, n, lda};
        blas.matrices({givenA});
        blas.increment("incx", incx);
        if (n == 0) {
            return;
        }
        blas.queue();
        const T* left = blas.matrix<T>(givenA, BlasCall::Use::Read, true);
        blasFor<T>(cblas_strsv, cblas_dtrsv)(CblasColMajor, half, operation, diagonal, n, left, lda,
                                             blas.vector("x", x, n, incx, BlasCall::Use::Update),
                                             incx);
    });
}

} // namespace
} // namespace strideview::runtime

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define EXPORT_LEVEL_2(P, T)                                                                       \
    cublasStatus_t cublas##P##gemv(cublasHandle_t handle, cublasOperation_t trans, int m, int n,   \
                                   const T* alpha, const T* a, int lda, const T* x, int incx,      \
                                   const T* beta, T* y, int incy) {                                \
        return strideview::runtime::gemv(__func__, handle, trans, m, n, alpha, a, lda, x, incx,    \
                                         beta, y, incy);                                           \
    }                                                                                              \
    cublasStatus_t cublas##P##ger(cublasHandle_t handle, int m, int n, const T* alpha, const T* x, \
                                  int incx, const T* y, int incy, T* a, int lda) {                 \
        return strideview::runtime::ger(__func__, handle, m, n, alpha, x, incx, y, incy, a, lda);  \
    }                                                                                              \
    cublasStatus_t cublas##P##symv(cublasHandle_t handle, cublasFillMode_t uplo, int n,            \
                                   const T* alpha, const T* a, int lda, const T* x, int incx,      \
                                   const T* beta, T* y, int incy) {                                \
        return strideview::runtime::symv(__func__, handle, uplo, n, alpha, a, lda, x, incx, beta,  \
                                         y, incy);                                                 \
    }                                                                                              \
    cublasStatus_t cublas##P##syr(cublasHandle_t handle, cublasFillMode_t uplo, int n,             \
                                  const T* alpha, const T* x, int incx, T* a, int lda) {           \
        return strideview::runtime::syr(__func__, handle, uplo, n, alpha, x, incx, a, lda);        \
    }                                                                                              \
    cublasStatus_t cublas##P##trmv(cublasHandle_t handle, cublasFillMode_t uplo,                   \
                                   cublasOperation_t trans, cublasDiagType_t diag, int n,          \
                                   const T* a, int lda, T* x, int incx) {                          \
        return strideview::runtime::trmv(__func__, handle, uplo, trans, diag, n, a, lda, x, incx); \
    }                                                                                              \
    cublasStatus_t cublas##P##trsv(cublasHandle_t handle, cublasFillMode_t uplo,                   \
                                   cublasOperation_t trans, cublasDiagType_t diag, int n,          \
                                   const T* a, int lda, T* x, int incx) {                          \
        return strideview::runtime::trsv(__func__, handle, uplo, trans, diag, n, a, lda, x, incx); \
    }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {
EXPORT_LEVEL_2(S, float)
EXPORT_LEVEL_2(D, double)
}
