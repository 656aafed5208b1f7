// The routines of cuBLAS on matrices, other than the general product.

#include "core/runtime/libraries/blas_call.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

/// Sets each element to valueAt(row, column), for the routines that BLAS does not have.
template <class T, class ValueAt>
void fillMatrix(T* elements, const BlasMatrix& matrix, const ValueAt& valueAt) {
    for (std::ptrdiff_t column = 0; column < matrix.columns; ++column) {
        for (std::ptrdiff_t row = 0; row < matrix.rows; ++row) {
            elements[column * matrix.leading + row] = valueAt(row, column);
        }
    }
}

void checkInPlace(LibraryCall& call, const BlasMatrix& input, cublasOperation_t operation,
                  const BlasMatrix& output) {
    if (input.pointer == output.pointer &&
        (operation != CUBLAS_OP_N || input.leading != output.leading)) {
        call.refuse(
            blasStatus(CUBLAS_STATUS_INVALID_VALUE),
            fmt::format("{} is given the same memory for {} and C, but in another arrangement.",
                        call.function(), input.name),
            {"A matrix cannot be rearranged in place",
             "An input may be the output only if it is not transposed and has the same leading "
             "dimension.",
             "Write the result into another allocation."});
    }
}

template <class T>
cublasStatus_t symm(const char* function, cublasHandle_t handle, cublasSideMode_t side,
                    cublasFillMode_t uplo, int m, int n, const T* alpha, const T* a, int lda,
                    const T* b, int ldb, const T* beta, T* c, int ldc) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        const CBLAS_SIDE where = blas.side(side);
        const CBLAS_UPLO half = blas.triangle(uplo);
        blas.size("m", m);
        blas.size("n", n);
        const int order = side == CUBLAS_SIDE_LEFT ? m : n;
        const BlasMatrix givenA{"A", a, order, order, lda};
        const BlasMatrix givenB{"B", b, m, n, ldb};
        const BlasMatrix givenC{"C", c, m, n, ldc};
        blas.matrices({givenA, givenB, givenC});
        if (m == 0 || n == 0) {
            return;
        }
        blas.queue();
        const T factor = blas.scalar("alpha", alpha);
        const T kept = blas.scalar("beta", beta);
        const T* left = blas.matrix<T>(givenA, BlasCall::Use::Read, true);
        const T* right = blas.matrix<T>(givenB);
        blasFor<T>(cblas_ssymm, cblas_dsymm)(CblasColMajor, where, half, m, n, factor, left, lda,
                                             right, ldb, kept,
                                             blas.matrix<T>(givenC, useWith(kept)), ldc);
    });
}

template <class T>
cublasStatus_t syrk(const char* function, cublasHandle_t handle, cublasFillMode_t uplo,
                    cublasOperation_t trans, int n, int k, const T* alpha, const T* a, int lda,
                    const T* beta, T* c, int ldc) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        const CBLAS_UPLO half = blas.triangle(uplo);
        const CBLAS_TRANSPOSE operation = blas.operation("trans", trans);
        blas.size("n", n);
        blas.size("k", k);
        const BlasMatrix givenA = BlasMatrix{"A", a, n, k, lda}.storedFor(trans);
        const BlasMatrix givenC{"C", c, n, n, ldc};
        blas.matrices({givenA, givenC});
        if (n == 0) {
            return;
        }
        blas.queue();
        const T factor = blas.scalar("alpha", alpha);
        const T kept = blas.scalar("beta", beta);
        const T* left = blas.matrix<T>(givenA);
        blasFor<T>(cblas_ssyrk, cblas_dsyrk)(CblasColMajor, half, operation, n, k, factor, left,
                                             lda, kept, blas.matrix<T>(givenC, useWith(kept), true),
                                             ldc);
    });
}

template <class T>
cublasStatus_t trsm(const char* function, cublasHandle_t handle, cublasSideMode_t side,
                    cublasFillMode_t uplo, cublasOperation_t trans, cublasDiagType_t diag, int m,
                    int n, const T* alpha, const T* a, int lda, T* b, int ldb) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        const CBLAS_SIDE where = blas.side(side);
        const CBLAS_UPLO half = blas.triangle(uplo);
        const CBLAS_TRANSPOSE operation = blas.operation("trans", trans);
        const CBLAS_DIAG diagonal = blas.diagonal(diag);
        blas.size("m", m);
        blas.size("n", n);
        const int order = side == CUBLAS_SIDE_LEFT ? m : n;
        const BlasMatrix givenA{"A", a, order, order, lda};
        const BlasMatrix givenB{"B", b, m, n, ldb};
        blas.matrices({givenA, givenB});
        if (m == 0 || n == 0) {
            return;
        }
        blas.queue();
        const T factor = blas.scalar("alpha", alpha);
        const T* left = blas.matrix<T>(givenA, BlasCall::Use::Read, true);
        blasFor<T>(cblas_strsm, cblas_dtrsm)(CblasColMajor, where, half, operation, diagonal, m, n,
                                             factor, left, lda,
                                             blas.matrix<T>(givenB, BlasCall::Use::Update), ldb);
    });
}

template <class T>
cublasStatus_t trmm(const char* function, cublasHandle_t handle, cublasSideMode_t side,
                    cublasFillMode_t uplo, cublasOperation_t trans, cublasDiagType_t diag, int m,
                    int n, const T* alpha, const T* a, int lda, const T* b, int ldb, T* c,
                    int ldc) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        const CBLAS_SIDE where = blas.side(side);
        const CBLAS_UPLO half = blas.triangle(uplo);
        const CBLAS_TRANSPOSE operation = blas.operation("trans", trans);
        const CBLAS_DIAG diagonal = blas.diagonal(diag);
        blas.size("m", m);
        blas.size("n", n);
        const int order = side == CUBLAS_SIDE_LEFT ? m : n;
        const BlasMatrix givenA{"A", a, order, order, lda};
        const BlasMatrix givenB{"B", b, m, n, ldb};
        const BlasMatrix givenC{"C", c, m, n, ldc};
        blas.matrices({givenA, givenB, givenC});
        if (m == 0 || n == 0) {
            return;
        }
        blas.queue();
        const T factor = blas.scalar("alpha", alpha);
        const T* left = blas.matrix<T>(givenA, BlasCall::Use::Read, true);
        const T* right = blas.matrix<T>(givenB);
        T* output = blas.matrix<T>(givenC, BlasCall::Use::Write);
        // BLAS works in place.
        fillMatrix(output, givenC, [&](std::ptrdiff_t row, std::ptrdiff_t column) {
            return right[column * ldb + row];
        });
        blasFor<T>(cblas_strmm, cblas_dtrmm)(CblasColMajor, where, half, operation, diagonal, m, n,
                                             factor, left, lda, output, ldc);
    });
}

template <class T>
cublasStatus_t geam(const char* function, cublasHandle_t handle, cublasOperation_t transa,
                    cublasOperation_t transb, int m, int n, const T* alpha, const T* a, int lda,
                    const T* beta, const T* b, int ldb, T* c, int ldc) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        blas.operation("transa", transa);
        blas.operation("transb", transb);
        blas.size("m", m);
        blas.size("n", n);
        const BlasMatrix givenA = BlasMatrix{"A", a, m, n, lda}.storedFor(transa);
        const BlasMatrix givenB = BlasMatrix{"B", b, m, n, ldb}.storedFor(transb);
        const BlasMatrix givenC{"C", c, m, n, ldc};
        blas.matrices({givenA, givenB, givenC});
        checkInPlace(blas.call, givenA, transa, givenC);
        checkInPlace(blas.call, givenB, transb, givenC);
        if (m == 0 || n == 0) {
            return;
        }
        blas.queue();
        const T factor = blas.scalar("alpha", alpha);
        const T kept = blas.scalar("beta", beta);
        // A matrix whose factor is 0 need not exist.
        const T* left = factor != 0 ? blas.matrix<T>(givenA) : nullptr;
        const T* right = kept != 0 ? blas.matrix<T>(givenB) : nullptr;
        fillMatrix(blas.matrix<T>(givenC, BlasCall::Use::Write), givenC,
                   [&](std::ptrdiff_t row, std::ptrdiff_t column) {
                       const auto at = [&](const T* matrix, cublasOperation_t trans, int leading) {
                           return matrix == nullptr
                                      ? 0
                                      : matrix[trans == CUBLAS_OP_N ? column * leading + row
                                                                    : row * leading + column];
                       };
                       return factor * at(left, transa, lda) + kept * at(right, transb, ldb);
                   });
    });
}

template <class T>
cublasStatus_t dgmm(const char* function, cublasHandle_t handle, cublasSideMode_t side, int m,
                    int n, const T* a, int lda, const T* x, int incx, T* c, int ldc) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        blas.side(side);
        blas.size("m", m);
        blas.size("n", n);
        const BlasMatrix givenA{"A", a, m, n, lda};
        const BlasMatrix givenC{"C", c, m, n, ldc};
        blas.matrices({givenA, givenC});
        if (m == 0 || n == 0) {
            return;
        }
        blas.queue();
        const int order = side == CUBLAS_SIDE_LEFT ? m : n;
        const T* left = blas.matrix<T>(givenA);
        const T* diagonal =
            blas.vector("x", x, order, incx) + (incx < 0 ? std::ptrdiff_t{1 - order} * incx : 0);
        fillMatrix(blas.matrix<T>(givenC, BlasCall::Use::Write), givenC,
                   [&](std::ptrdiff_t row, std::ptrdiff_t column) {
                       return left[column * lda + row] *
                              diagonal[(side == CUBLAS_SIDE_LEFT ? row : column) * incx];
                   });
    });
}

} // namespace
} // namespace strideview::runtime

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define EXPORT_LEVEL_3(P, T)                                                                       \
    cublasStatus_t cublas##P##symm(                                                                \
        cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, int m, int n,         \
        const T* alpha, const T* a, int lda, const T* b, int ldb, const T* beta, T* c, int ldc) {  \
        return strideview::runtime::symm(__func__, handle, side, uplo, m, n, alpha, a, lda, b,     \
                                         ldb, beta, c, ldc);                                       \
    }                                                                                              \
    cublasStatus_t cublas##P##syrk(cublasHandle_t handle, cublasFillMode_t uplo,                   \
                                   cublasOperation_t trans, int n, int k, const T* alpha,          \
                                   const T* a, int lda, const T* beta, T* c, int ldc) {            \
        return strideview::runtime::syrk(__func__, handle, uplo, trans, n, k, alpha, a, lda, beta, \
                                         c, ldc);                                                  \
    }                                                                                              \
    cublasStatus_t cublas##P##trsm(cublasHandle_t handle, cublasSideMode_t side,                   \
                                   cublasFillMode_t uplo, cublasOperation_t trans,                 \
                                   cublasDiagType_t diag, int m, int n, const T* alpha,            \
                                   const T* a, int lda, T* b, int ldb) {                           \
        return strideview::runtime::trsm(__func__, handle, side, uplo, trans, diag, m, n, alpha,   \
                                         a, lda, b, ldb);                                          \
    }                                                                                              \
    cublasStatus_t cublas##P##trmm(cublasHandle_t handle, cublasSideMode_t side,                   \
                                   cublasFillMode_t uplo, cublasOperation_t trans,                 \
                                   cublasDiagType_t diag, int m, int n, const T* alpha,            \
                                   const T* a, int lda, const T* b, int ldb, T* c, int ldc) {      \
        return strideview::runtime::trmm(__func__, handle, side, uplo, trans, diag, m, n, alpha,   \
                                         a, lda, b, ldb, c, ldc);                                  \
    }                                                                                              \
    cublasStatus_t cublas##P##geam(                                                                \
        cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,   \
        const T* alpha, const T* a, int lda, const T* beta, const T* b, int ldb, T* c, int ldc) {  \
        return strideview::runtime::geam(__func__, handle, transa, transb, m, n, alpha, a, lda,    \
                                         beta, b, ldb, c, ldc);                                    \
    }                                                                                              \
    cublasStatus_t cublas##P##dgmm(cublasHandle_t handle, cublasSideMode_t side, int m, int n,     \
                                   const T* a, int lda, const T* x, int incx, T* c, int ldc) {     \
        return strideview::runtime::dgmm(__func__, handle, side, m, n, a, lda, x, incx, c, ldc);   \
    }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {
EXPORT_LEVEL_3(S, float)
EXPORT_LEVEL_3(D, double)
}
