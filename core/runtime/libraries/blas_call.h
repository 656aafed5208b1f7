#pragma once

#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/libraries/include/strideview/cublas_api.h"
#include "core/runtime/libraries/library_call.h"

#include <cblas.h>

struct cublasContext {
    cudaStream_t stream = nullptr;
    cublasPointerMode_t pointerMode = CUBLAS_POINTER_MODE_HOST;
    cublasMath_t mathMode = CUBLAS_DEFAULT_MATH;
};

namespace strideview::runtime {

LibraryStatus blasStatus(cublasStatus_t status);

/// The handles that have been created and not destroyed.
std::set<cublasHandle_t>& blasHandles();

/// A column-major matrix, as a call's arguments give it.
struct BlasMatrix {
    /// It is a capital letter, from which the name of the leading dimension follows.
    std::string_view name;
    const void* pointer;
    int rows;
    int columns;
    int leading;

    /// The same matrix, where the call's sizes are those of op(matrix).
    [[nodiscard]] BlasMatrix storedFor(cublasOperation_t operation) const {
        return operation == CUBLAS_OP_N ? *this : BlasMatrix{name, pointer, columns, rows, leading};
    }
    [[nodiscard]] LibraryOperand operand(LibraryOperand::Use use, std::size_t elementBytes) const;
};

/// A call of cuBLAS. Its members check an argument each, and most add it to the step.
class BlasCall {
public:
    using Use = LibraryOperand::Use;

    /// Checks the handle, and then runs `work`.
    static cublasStatus_t run(std::string_view function, cublasHandle_t handle,
                              const std::function<void(BlasCall&)>& work);

    /// Checks a size, which must not be negative.
    void size(const char* name, int value);
    /// Checks the distance between a vector's elements, which must not be 0.
    void increment(const char* name, int value);
    /// Checks that a value is below the number of an enumeration's values.
    void choice(const char* name, unsigned value, unsigned count);
    CBLAS_TRANSPOSE operation(const char* name, cublasOperation_t value);
    CBLAS_UPLO triangle(cublasFillMode_t value);
    CBLAS_SIDE side(cublasSideMode_t value);
    CBLAS_DIAG diagonal(cublasDiagType_t value);
    /// Checks the matrices' leading dimensions.
    void matrices(std::initializer_list<BlasMatrix> all);
    /// Call this once the numbers have been checked, and before any memory is reached.
    void queue();

    /// Returns where a scalar such as alpha is, which depends on the handle's pointer mode.
    const std::byte* scalarAt(const char* name, const void* pointer, std::size_t bytes);
    /// Returns where a result such as a dot product goes. The call waits for one on the host.
    std::byte* resultAt(void* pointer, std::size_t bytes);
    std::byte* vectorAt(std::string_view name, const void* pointer, int count, int step, Use use,
                        std::size_t elementBytes);

    template <class T>
    T scalar(const char* name, const T* pointer) {
        return *reinterpret_cast<const T*>(scalarAt(name, pointer, sizeof(T)));
    }
    template <class T>
    void result(T* pointer, T value) {
        *reinterpret_cast<T*>(resultAt(pointer, sizeof(T))) = value;
    }
    template <class T>
    T* vector(std::string_view name, const T* pointer, int count, int step, Use use = Use::Read) {
        return reinterpret_cast<T*>(vectorAt(name, pointer, count, step, use, sizeof(T)));
    }
    /// `partly` says that only one triangle counts.
    template <class T>
    T* matrix(const BlasMatrix& given, Use use = Use::Read, bool partly = false) {
        LibraryOperand operand = given.operand(use, sizeof(T));
        operand.partly = partly;
        return reinterpret_cast<T*>(call.onDevice(operand));
    }

    LibraryCall& call;
    cublasContext& context;
};

/// Refuses a call for a leading dimension that is under the matrix's number of rows.
void checkLeading(LibraryCall& call, const BlasMatrix& matrix,
                  cublasStatus_t status = CUBLAS_STATUS_INVALID_VALUE);
/// Refuses a call for a number that is under `least`.
void checkAtLeast(LibraryCall& call, const char* name, int value, int least);

/// How a call uses the operand whose old values it multiplies by beta.
inline LibraryOperand::Use useWith(double beta) {
    return beta == 0 ? LibraryOperand::Use::Write : LibraryOperand::Use::Update;
}

/// Chooses the BLAS routine for an element type.
template <class T, class Single, class Double>
auto blasFor(Single* single, Double* twice) {
    if constexpr (std::is_same_v<T, float>) {
        return single;
    } else {
        return twice;
    }
}

} // namespace strideview::runtime
