// The routines of cuBLAS on vectors. They refuse no size, and do nothing for one that is under 1.

#include "core/runtime/libraries/blas_call.h"

#include <cmath>

namespace strideview::runtime {
namespace {

/// Adds up the sums of short pieces. A GPU adds in a tree, and one long sum in a float would be far
/// less exact than that.
double inPieces(int count, const std::function<double(std::ptrdiff_t, int)>& sumOf) {
    constexpr int piece = 1024;
    double sum = 0;
    for (std::ptrdiff_t start = 0; start < count; start += piece) {
        sum += sumOf(start, std::min(piece, static_cast<int>(count - start)));
    }
    return sum;
}

template <class T>
cublasStatus_t iamax(const char* function, cublasHandle_t handle, int n, const T* x, int incx,
                     int* result) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        blas.call.number("n", n);
        blas.queue();
        const int count = incx > 0 ? n : 0;
        const T* first = blas.vector("x", x, count, incx);
        blas.result(
            result,
            count > 0 ? static_cast<int>(blasFor<T>(cblas_isamax, cblas_idamax)(n, first, incx)) + 1
                      : 0);
    });
}

template <class T>
cublasStatus_t iamin(const char* function, cublasHandle_t handle, int n, const T* x, int incx,
                     int* result) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        blas.call.number("n", n);
        blas.queue();
        const int count = incx > 0 ? n : 0;
        const T* first = blas.vector("x", x, count, incx);
        // BLAS has no such routine.
        std::ptrdiff_t least = 0;
        for (std::ptrdiff_t index = 1; index < count; ++index) {
            least = std::abs(first[index * incx]) < std::abs(first[least * incx]) ? index : least;
        }
        blas.result(result, count > 0 ? static_cast<int>(least) + 1 : 0);
    });
}

template <class T>
cublasStatus_t asum(const char* function, cublasHandle_t handle, int n, const T* x, int incx,
                    T* result) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        blas.call.number("n", n);
        blas.queue();
        const int count = incx > 0 ? n : 0;
        const T* first = blas.vector("x", x, count, incx);
        blas.result(result, static_cast<T>(inPieces(count, [&](std::ptrdiff_t start, int length) {
                        return blasFor<T>(cblas_sasum, cblas_dasum)(length, first + start * incx,
                                                                    incx);
                    })));
    });
}

template <class T>
cublasStatus_t nrm2(const char* function, cublasHandle_t handle, int n, const T* x, int incx,
                    T* result) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        blas.call.number("n", n);
        blas.queue();
        const int count = incx > 0 ? n : 0;
        const T* first = blas.vector("x", x, count, incx);
        blas.result(result, count > 0 ? blasFor<T>(cblas_snrm2, cblas_dnrm2)(n, first, incx) : T());
    });
}

template <class T>
cublasStatus_t dot(const char* function, cublasHandle_t handle, int n, const T* x, int incx,
                   const T* y, int incy, T* result) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        blas.call.number("n", n);
        blas.queue();
        const T* first = blas.vector("x", x, n, incx);
        const T* second = blas.vector("y", y, n, incy);
        blas.result(result, static_cast<T>(
                                blasFor<T>(cblas_dsdot, cblas_ddot)(n, first, incx, second, incy)));
    });
}

template <class T>
cublasStatus_t axpy(const char* function, cublasHandle_t handle, int n, const T* alpha, const T* x,
                    int incx, T* y, int incy) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        blas.call.number("n", n);
        blas.queue();
        const T* first = blas.vector("x", x, n, incx);
        T* second = blas.vector("y", y, n, incy, BlasCall::Use::Update);
        blasFor<T>(cblas_saxpy, cblas_daxpy)(n, blas.scalar("alpha", alpha), first, incx, second,
                                             incy);
    });
}

template <class T>
cublasStatus_t copyVectors(const char* function, cublasHandle_t handle, int n, const T* x, int incx,
                           T* y, int incy) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        blas.call.number("n", n);
        blas.queue();
        const T* first = blas.vector("x", x, n, incx);
        blasFor<T>(cblas_scopy, cblas_dcopy)(
            n, first, incx, blas.vector("y", y, n, incy, BlasCall::Use::Write), incy);
    });
}

template <class T>
cublasStatus_t swapVectors(const char* function, cublasHandle_t handle, int n, T* x, int incx, T* y,
                           int incy) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        blas.call.number("n", n);
        blas.queue();
        T* first = blas.vector("x", x, n, incx, BlasCall::Use::Update);
        blasFor<T>(cblas_sswap, cblas_dswap)(
            n, first, incx, blas.vector("y", y, n, incy, BlasCall::Use::Update), incy);
    });
}

template <class T>
cublasStatus_t scal(const char* function, cublasHandle_t handle, int n, const T* alpha, T* x,
                    int incx) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        blas.call.number("n", n);
        blas.queue();
        const T factor = blas.scalar("alpha", alpha);
        blasFor<T>(cblas_sscal, cblas_dscal)(
            n, factor, blas.vector("x", x, incx > 0 ? n : 0, incx, useWith(factor)), incx);
    });
}

template <class T>
cublasStatus_t rot(const char* function, cublasHandle_t handle, int n, T* x, int incx, T* y,
                   int incy, const T* c, const T* s) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        blas.call.number("n", n);
        blas.queue();
        T* first = blas.vector("x", x, n, incx, BlasCall::Use::Update);
        T* second = blas.vector("y", y, n, incy, BlasCall::Use::Update);
        const T cosine = blas.scalar("c", c);
        blasFor<T>(cblas_srot, cblas_drot)(n, first, incx, second, incy, cosine,
                                           blas.scalar("s", s));
    });
}

} // namespace
} // namespace strideview::runtime

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define EXPORT_LEVEL_1(P, p, T)                                                                    \
    cublasStatus_t cublasI##p##amax(cublasHandle_t handle, int n, const T* x, int incx,            \
                                    int* result) {                                                 \
        return strideview::runtime::iamax(__func__, handle, n, x, incx, result);                   \
    }                                                                                              \
    cublasStatus_t cublasI##p##amin(cublasHandle_t handle, int n, const T* x, int incx,            \
                                    int* result) {                                                 \
        return strideview::runtime::iamin(__func__, handle, n, x, incx, result);                   \
    }                                                                                              \
    cublasStatus_t cublas##P##asum(cublasHandle_t handle, int n, const T* x, int incx,             \
                                   T* result) {                                                    \
        return strideview::runtime::asum(__func__, handle, n, x, incx, result);                    \
    }                                                                                              \
    cublasStatus_t cublas##P##nrm2(cublasHandle_t handle, int n, const T* x, int incx,             \
                                   T* result) {                                                    \
        return strideview::runtime::nrm2(__func__, handle, n, x, incx, result);                    \
    }                                                                                              \
    cublasStatus_t cublas##P##dot(cublasHandle_t handle, int n, const T* x, int incx, const T* y,  \
                                  int incy, T* result) {                                           \
        return strideview::runtime::dot(__func__, handle, n, x, incx, y, incy, result);            \
    }                                                                                              \
    cublasStatus_t cublas##P##axpy(cublasHandle_t handle, int n, const T* alpha, const T* x,       \
                                   int incx, T* y, int incy) {                                     \
        return strideview::runtime::axpy(__func__, handle, n, alpha, x, incx, y, incy);            \
    }                                                                                              \
    cublasStatus_t cublas##P##copy(cublasHandle_t handle, int n, const T* x, int incx, T* y,       \
                                   int incy) {                                                     \
        return strideview::runtime::copyVectors(__func__, handle, n, x, incx, y, incy);            \
    }                                                                                              \
    cublasStatus_t cublas##P##swap(cublasHandle_t handle, int n, T* x, int incx, T* y, int incy) { \
        return strideview::runtime::swapVectors(__func__, handle, n, x, incx, y, incy);            \
    }                                                                                              \
    cublasStatus_t cublas##P##scal(cublasHandle_t handle, int n, const T* alpha, T* x, int incx) { \
        return strideview::runtime::scal(__func__, handle, n, alpha, x, incx);                     \
    }                                                                                              \
    cublasStatus_t cublas##P##rot(cublasHandle_t handle, int n, T* x, int incx, T* y, int incy,    \
                                  const T* c, const T* s) {                                        \
        return strideview::runtime::rot(__func__, handle, n, x, incx, y, incy, c, s);              \
    }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {
EXPORT_LEVEL_1(S, s, float)
EXPORT_LEVEL_1(D, d, double)
}
