// cuBLAS's handles and their settings, and its copies between host and device.

#include "core/base/text.h"
#include "core/runtime/libraries/blas_call.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

struct StatusWords {
    cublasStatus_t status;
    const char* name;
    const char* meaning;
};

StatusWords wordsFor(cublasStatus_t status) {
    constexpr std::array<StatusWords, 10> all{
        {{CUBLAS_STATUS_SUCCESS, "CUBLAS_STATUS_SUCCESS", "success"},
         {CUBLAS_STATUS_NOT_INITIALIZED, "CUBLAS_STATUS_NOT_INITIALIZED",
          "there is no valid handle"},
         {CUBLAS_STATUS_ALLOC_FAILED, "CUBLAS_STATUS_ALLOC_FAILED", "an allocation has failed"},
         {CUBLAS_STATUS_INVALID_VALUE, "CUBLAS_STATUS_INVALID_VALUE", "an argument is not valid"},
         {CUBLAS_STATUS_ARCH_MISMATCH, "CUBLAS_STATUS_ARCH_MISMATCH", "the device lacks a feature"},
         {CUBLAS_STATUS_MAPPING_ERROR, "CUBLAS_STATUS_MAPPING_ERROR", "a copy has failed"},
         {CUBLAS_STATUS_EXECUTION_FAILED, "CUBLAS_STATUS_EXECUTION_FAILED", "a kernel has failed"},
         {CUBLAS_STATUS_INTERNAL_ERROR, "CUBLAS_STATUS_INTERNAL_ERROR", "the library has failed"},
         {CUBLAS_STATUS_NOT_SUPPORTED, "CUBLAS_STATUS_NOT_SUPPORTED", "this is not supported"},
         {CUBLAS_STATUS_LICENSE_ERROR, "CUBLAS_STATUS_LICENSE_ERROR", "a licence is missing"}}};
    const auto* found = std::ranges::find(all, status, &StatusWords::status);
    return found != all.end() ? *found : StatusWords{status, "<unknown>", "unknown status"};
}

template <class T>
cublasStatus_t setInHandle(const char* function, cublasHandle_t handle, T cublasContext::* setting,
                           T value) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        blas.context.*setting = value;
        blas.call.describe("The setting holds for the later calls with this handle.");
    });
}

template <class T>
cublasStatus_t getFromHandle(const char* function, cublasHandle_t handle,
                             T cublasContext::* setting, T* value) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        storeResult(blas.call, "the result", value, blas.context.*setting);
    });
}

void transfer(LibraryCall& call, const LibraryOperand& from, const LibraryOperand& to,
              std::optional<cudaStream_t> stream) {
    const bool uploads = call.function().starts_with("cublasSet");
    if (to.spanBytes() != 0 &&
        call.copy(to, from, uploads ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost, stream) !=
            cudaSuccess) {
        LibraryCall::giveUp(blasStatus(CUBLAS_STATUS_MAPPING_ERROR));
    }
}

cublasStatus_t copyVector(const char* function, int n, int elemSize, const void* x, int incx,
                          void* y, int incy, std::optional<cudaStream_t> stream = {}) {
    return static_cast<cublasStatus_t>(LibraryCall::run(function, [&](LibraryCall& call) {
        call.number("n", n);
        call.pointer(x);
        call.pointer(y);
        checkAtLeast(call, "n", n, 0);
        checkAtLeast(call, "elemSize", elemSize, 1);
        checkAtLeast(call, "incx", incx, 1);
        checkAtLeast(call, "incy", incy, 1);
        const auto count = static_cast<std::size_t>(n);
        const auto operand = [&](const char* name, const void* pointer, int step,
                                 LibraryOperand::Use use) {
            LibraryOperand made{name,
                                pointer,
                                use,
                                static_cast<std::size_t>(elemSize),
                                count,
                                {},
                                fmt::format("{} of {} bytes with inc{} = {}",
                                            counted(count, "element"), elemSize, name, step)};
            if (incx != 1 || incy != 1) {
                made.run = 1;
                made.axes = {{count, static_cast<std::size_t>(step)}};
            }
            return made;
        };
        transfer(call, operand("x", x, incx, LibraryOperand::Use::Read),
                 operand("y", y, incy, LibraryOperand::Use::Write), stream);
    }));
}

cublasStatus_t copyMatrix(const char* function, int elemSize, const BlasMatrix& from,
                          const BlasMatrix& to, std::optional<cudaStream_t> stream = {}) {
    return static_cast<cublasStatus_t>(LibraryCall::run(function, [&](LibraryCall& call) {
        call.number("rows", from.rows);
        call.number("cols", from.columns);
        call.pointer(from.pointer);
        call.number("lda", from.leading);
        call.pointer(to.pointer);
        call.number("ldb", to.leading);
        checkAtLeast(call, "rows", from.rows, 0);
        checkAtLeast(call, "cols", from.columns, 0);
        checkAtLeast(call, "elemSize", elemSize, 1);
        for (const BlasMatrix* matrix : {&from, &to}) {
            if (matrix->columns > 1 || matrix->leading < 1) {
                checkLeading(call, *matrix,
                             matrix->leading < 1 ? CUBLAS_STATUS_INVALID_VALUE
                                                 : CUBLAS_STATUS_MAPPING_ERROR);
            }
        }
        const auto bytes = static_cast<std::size_t>(elemSize);
        transfer(call, from.operand(LibraryOperand::Use::Read, bytes),
                 to.operand(LibraryOperand::Use::Write, bytes), stream);
    }));
}

} // namespace
} // namespace strideview::runtime

using namespace strideview::runtime;

extern "C" {

const char* cublasGetStatusName(cublasStatus_t status) {
    return wordsFor(status).name;
}

const char* cublasGetStatusString(cublasStatus_t status) {
    return wordsFor(status).meaning;
}

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
    return static_cast<cublasStatus_t>(LibraryCall::run(__func__, [&](LibraryCall& call) {
        if (machine().fault != cudaSuccess) {
            LibraryCall::giveUp(blasStatus(CUBLAS_STATUS_NOT_INITIALIZED));
        }
        // A context is never deleted, so a destroyed handle is not taken for a later one.
        storeResult(call, "handle", handle, *blasHandles().insert(new cublasContext).first);
        call.describe("The handle holds cuBLAS's settings, such as its stream.");
    }));
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
    return BlasCall::run(__func__, handle, [&](BlasCall& blas) {
        blasHandles().erase(handle);
        machine().waitForAll();
        blas.call.describe("The handle ends, and the host waits for all work on the device.");
    });
}

cublasStatus_t cublasGetVersion(cublasHandle_t /*handle*/, int* version) {
    return storeAnswer(version, CUBLAS_VERSION) == cudaSuccess ? CUBLAS_STATUS_SUCCESS
                                                               : CUBLAS_STATUS_INVALID_VALUE;
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
    return setInHandle(__func__, handle, &cublasContext::stream, stream);
}
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream) {
    return getFromHandle(__func__, handle, &cublasContext::stream, stream);
}
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
    return setInHandle(__func__, handle, &cublasContext::pointerMode, mode);
}
cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode) {
    return getFromHandle(__func__, handle, &cublasContext::pointerMode, mode);
}
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
    return setInHandle(__func__, handle, &cublasContext::mathMode, mode);
}
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode) {
    return getFromHandle(__func__, handle, &cublasContext::mathMode, mode);
}

cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode) {
    return BlasCall::run(__func__, handle, [&](BlasCall& blas) { blas.choice("mode", mode, 2); });
}

cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* workspace, size_t /*bytes*/) {
    return BlasCall::run(__func__, handle, [&](BlasCall& blas) {
        blas.call.pointer(workspace);
        blas.call.describe("The simulated device needs no workspace, and leaves this one alone.");
    });
}

cublasStatus_t cublasSetVector(int n, int elemSize, const void* x, int incx, void* y, int incy) {
    return copyVector(__func__, n, elemSize, x, incx, y, incy);
}
cublasStatus_t cublasSetVectorAsync(int n, int elemSize, const void* x, int incx, void* y, int incy,
                                    cudaStream_t stream) {
    return copyVector(__func__, n, elemSize, x, incx, y, incy, stream);
}
cublasStatus_t cublasSetMatrix(int rows, int cols, int elemSize, const void* a, int lda, void* b,
                               int ldb) {
    return copyMatrix(__func__, elemSize, {"A", a, rows, cols, lda}, {"B", b, rows, cols, ldb});
}
cublasStatus_t cublasSetMatrixAsync(int rows, int cols, int elemSize, const void* a, int lda,
                                    void* b, int ldb, cudaStream_t stream) {
    return copyMatrix(__func__, elemSize, {"A", a, rows, cols, lda}, {"B", b, rows, cols, ldb},
                      stream);
}

cublasStatus_t cublasGetVector(int n, int elemSize, const void* x, int incx, void* y, int incy) {
    return copyVector(__func__, n, elemSize, x, incx, y, incy);
}
cublasStatus_t cublasGetVectorAsync(int n, int elemSize, const void* x, int incx, void* y, int incy,
                                    cudaStream_t stream) {
    return copyVector(__func__, n, elemSize, x, incx, y, incy, stream);
}
cublasStatus_t cublasGetMatrix(int rows, int cols, int elemSize, const void* a, int lda, void* b,
                               int ldb) {
    return copyMatrix(__func__, elemSize, {"A", a, rows, cols, lda}, {"B", b, rows, cols, ldb});
}
cublasStatus_t cublasGetMatrixAsync(int rows, int cols, int elemSize, const void* a, int lda,
                                    void* b, int ldb, cudaStream_t stream) {
    return copyMatrix(__func__, elemSize, {"A", a, rows, cols, lda}, {"B", b, rows, cols, ldb},
                      stream);
}
}
