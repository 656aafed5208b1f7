// cuBLAS's general matrix product in all its forms: single and batched, with and without types.

#include "core/base/text.h"
#include "core/matrix/scalars.h"
#include "core/runtime/libraries/blas_call.h"

#include <cmath>
#include <cstring>
#include <fmt/core.h>

namespace strideview::runtime {
namespace {

/// One of a product's three matrices, or a batch of them.
struct Factor {
    const void* pointer;
    cudaDataType type;
    int leading;
    /// In a strided batch, the number of elements from one matrix to the next.
    long long stride = 0;
};

enum class Batch : std::uint8_t { None, Strided, Table };

struct Product {
    cublasOperation_t transa;
    cublasOperation_t transb;
    int m;
    int n;
    int k;
    const void* alpha;
    Factor a;
    Factor b;
    const void* beta;
    Factor c;
    cudaDataType scalarType;
    Batch batch = Batch::None;
    int count = 1;
};

std::size_t bytesOf(cudaDataType type) {
    return type == CUDA_R_64F ? 8 : type == CUDA_R_32F ? 4 : 2;
}

cudaDataType scalarTypeOf(cublasComputeType_t type) {
    return type == CUBLAS_COMPUTE_16F || type == CUBLAS_COMPUTE_16F_PEDANTIC   ? CUDA_R_16F
           : type == CUBLAS_COMPUTE_64F || type == CUBLAS_COMPUTE_64F_PEDANTIC ? CUDA_R_64F
                                                                               : CUDA_R_32F;
}

double valueAt(const std::byte* element, cudaDataType type) {
    switch (type) {
    case CUDA_R_64F:
        return *reinterpret_cast<const double*>(element);
    case CUDA_R_32F:
        return *reinterpret_cast<const float*>(element);
    case CUDA_R_16F:
        return realPart(*reinterpret_cast<const Half*>(element));
    default:
        return realPart(*reinterpret_cast<const BrainFloat*>(element));
    }
}

/// Rounds to the nearest value of a 16-bit type, and to the even one of two that are as near.
std::uint16_t narrowed(float value, cudaDataType type) {
    const int fractionBits = type == CUDA_R_16F ? 10 : 7;
    const int leastExponent = type == CUDA_R_16F ? -14 : -126;
    const int infinity = 0x7fff >> fractionBits << fractionBits;
    if (std::isnan(value)) {
        return 0x7fff;
    }
    const int exponent = std::clamp(std::ilogb(value), leastExponent, 128);
    const double bits =
        std::nearbyint(std::ldexp(std::abs(double{value}), fractionBits - exponent)) +
        ((exponent - leastExponent) << fractionBits);
    return static_cast<std::uint16_t>(static_cast<int>(std::min<double>(bits, infinity)) |
                                      (std::signbit(value) ? 0x8000 : 0));
}

/// A matrix as floats for BLAS. One of a 16-bit type is copied.
class FloatMatrix {
public:
    FloatMatrix(std::byte* elements, const BlasMatrix& matrix, cudaDataType type)
        : m_elements(elements), m_matrix(matrix), m_type(type) {
        if (type != CUDA_R_32F) {
            forEachElement([&](const std::byte* element) {
                m_copy.push_back(static_cast<float>(valueAt(element, type)));
            });
        }
    }

    float* data() { return m_copy.empty() ? reinterpret_cast<float*>(m_elements) : m_copy.data(); }
    [[nodiscard]] int leading() const { return m_copy.empty() ? m_matrix.leading : m_matrix.rows; }

    void storeBack() {
        if (const float* value = m_copy.data(); !m_copy.empty()) {
            forEachElement([&](std::byte* element) {
                *reinterpret_cast<std::uint16_t*>(element) = narrowed(*value++, m_type);
            });
        }
    }

private:
    void forEachElement(const std::function<void(std::byte*)>& visit) const {
        for (std::ptrdiff_t column = 0; column < m_matrix.columns; ++column) {
            for (std::ptrdiff_t row = 0; row < m_matrix.rows; ++row) {
                visit(m_elements + (column * m_matrix.leading + row) * 2);
            }
        }
    }

    std::byte* m_elements;
    BlasMatrix m_matrix;
    cudaDataType m_type;
    std::vector<float> m_copy;
};

void checkTypes(LibraryCall& call, const Product& product) {
    const cudaDataType input = product.a.type;
    const cudaDataType output = product.c.type;
    const bool fits = product.scalarType == CUDA_R_32F
                          ? input != CUDA_R_64F && (output == input || output == CUDA_R_32F)
                          : input == product.scalarType && output == input;
    if (!fits || product.b.type != input) {
        call.refuse(
            blasStatus(CUBLAS_STATUS_NOT_SUPPORTED),
            fmt::format(
                "{} has no product for this combination of Atype, Btype, Ctype and computeType.",
                call.function()),
            {"The types do not go together",
             "A and B must have one type. C and the arithmetic must have it too, except that "
             "16-bit inputs may be computed, and then also stored, in 32 bits.",
             "Pass the types that the arrays have, and the computeType that belongs to them."});
    }
}

/// Checks the matrices of a batch, and returns where each is.
std::vector<std::byte*> matricesOf(LibraryCall& call, const Product& product,
                                   const BlasMatrix& matrix, const Factor& factor,
                                   LibraryOperand::Use use) {
    const auto count = static_cast<std::size_t>(product.count);
    LibraryOperand operand = matrix.operand(use, bytesOf(factor.type));
    std::vector<std::byte*> found;
    if (product.batch != Batch::Table && factor.stride >= 0) {
        const auto stride = static_cast<std::size_t>(factor.stride);
        if (count > 1) {
            operand.axes.push_back({count, stride});
            operand.layout = fmt::format("{} matrices with stride{} = {}, each {}", count,
                                         matrix.name, stride, operand.layout);
        }
        std::byte* first = call.onDevice(operand);
        for (std::size_t index = 0; index < count; ++index) {
            found.push_back(first == nullptr ? nullptr
                                             : first + index * stride * operand.elementBytes);
        }
        return found;
    }
    const std::string name = operand.name + "array";
    const std::byte* table = product.batch == Batch::Table
                                 ? call.onDevice({name,
                                                  factor.pointer,
                                                  LibraryOperand::Use::Read,
                                                  sizeof(Address),
                                                  count,
                                                  {},
                                                  "a table of " + counted(count, "pointer")})
                                 : nullptr;
    for (std::size_t index = 0; index < count; ++index) {
        Address address = addressOf(factor.pointer) +
                          index * static_cast<std::size_t>(factor.stride) * operand.elementBytes;
        if (table != nullptr) {
            std::memcpy(&address, table + index * sizeof address, sizeof address);
            operand.name = fmt::format("{}[{}]", name, index);
        }
        operand.pointer = std::bit_cast<const void*>(address);
        found.push_back(call.onDevice(operand));
    }
    return found;
}

cublasStatus_t multiply(const char* function, cublasHandle_t handle, const Product& p) {
    return BlasCall::run(function, handle, [&](BlasCall& blas) {
        const CBLAS_TRANSPOSE transa = blas.operation("transa", p.transa);
        const CBLAS_TRANSPOSE transb = blas.operation("transb", p.transb);
        blas.size("m", p.m);
        blas.size("n", p.n);
        blas.size("k", p.k);
        const BlasMatrix a =
            BlasMatrix{"A", p.a.pointer, p.m, p.k, p.a.leading}.storedFor(p.transa);
        const BlasMatrix b =
            BlasMatrix{"B", p.b.pointer, p.k, p.n, p.b.leading}.storedFor(p.transb);
        const BlasMatrix c{"C", p.c.pointer, p.m, p.n, p.c.leading};
        blas.matrices({a, b, c});
        if (p.batch != Batch::None) {
            blas.size("batchCount", p.count);
        }
        checkTypes(blas.call, p);
        if (p.m == 0 || p.n == 0 || p.count == 0) {
            return;
        }
        blas.queue();
        const double alpha =
            valueAt(blas.scalarAt("alpha", p.alpha, bytesOf(p.scalarType)), p.scalarType);
        const double beta =
            valueAt(blas.scalarAt("beta", p.beta, bytesOf(p.scalarType)), p.scalarType);
        const auto left = matricesOf(blas.call, p, a, p.a, LibraryOperand::Use::Read);
        const auto right = matricesOf(blas.call, p, b, p.b, LibraryOperand::Use::Read);
        const auto output = matricesOf(blas.call, p, c, p.c, useWith(beta));
        for (std::size_t index = 0; index < output.size(); ++index) {
            if (p.scalarType == CUDA_R_64F) {
                cblas_dgemm(CblasColMajor, transa, transb, p.m, p.n, p.k, alpha,
                            reinterpret_cast<double*>(left[index]), a.leading,
                            reinterpret_cast<double*>(right[index]), b.leading, beta,
                            reinterpret_cast<double*>(output[index]), c.leading);
                continue;
            }
            FloatMatrix first(left[index], a, p.a.type);
            FloatMatrix second(right[index], b, p.b.type);
            FloatMatrix result(output[index], c, p.c.type);
            cblas_sgemm(CblasColMajor, transa, transb, p.m, p.n, p.k, static_cast<float>(alpha),
                        first.data(), first.leading(), second.data(), second.leading(),
                        static_cast<float>(beta), result.data(), result.leading());
            result.storeBack();
        }
    });
}

} // namespace
} // namespace strideview::runtime

using namespace strideview::runtime;

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define EXPORT_PRODUCTS(P, T, type)                                                                \
    cublasStatus_t cublas##P##gemm(cublasHandle_t handle, cublasOperation_t transa,                \
                                   cublasOperation_t transb, int m, int n, int k, const T* alpha,  \
                                   const T* a, int lda, const T* b, int ldb, const T* beta, T* c,  \
                                   int ldc) {                                                      \
        return multiply(__func__, handle,                                                          \
                        {transa,                                                                   \
                         transb,                                                                   \
                         m,                                                                        \
                         n,                                                                        \
                         k,                                                                        \
                         alpha,                                                                    \
                         {a, type, lda},                                                           \
                         {b, type, ldb},                                                           \
                         beta,                                                                     \
                         {c, type, ldc},                                                           \
                         type});                                                                   \
    }                                                                                              \
    cublasStatus_t cublas##P##gemmBatched(                                                         \
        cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,   \
        int k, const T* alpha, const T* const* a, int lda, const T* const* b, int ldb,             \
        const T* beta, T* const* c, int ldc, int count) {                                          \
        return multiply(__func__, handle,                                                          \
                        {transa,                                                                   \
                         transb,                                                                   \
                         m,                                                                        \
                         n,                                                                        \
                         k,                                                                        \
                         alpha,                                                                    \
                         {static_cast<const void*>(a), type, lda},                                 \
                         {static_cast<const void*>(b), type, ldb},                                 \
                         beta,                                                                     \
                         {static_cast<const void*>(c), type, ldc},                                 \
                         type,                                                                     \
                         Batch::Table,                                                             \
                         count});                                                                  \
    }                                                                                              \
    cublasStatus_t cublas##P##gemmStridedBatched(                                                  \
        cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,   \
        int k, const T* alpha, const T* a, int lda, long long strideA, const T* b, int ldb,        \
        long long strideB, const T* beta, T* c, int ldc, long long strideC, int count) {           \
        return multiply(__func__, handle,                                                          \
                        {transa,                                                                   \
                         transb,                                                                   \
                         m,                                                                        \
                         n,                                                                        \
                         k,                                                                        \
                         alpha,                                                                    \
                         {a, type, lda, strideA},                                                  \
                         {b, type, ldb, strideB},                                                  \
                         beta,                                                                     \
                         {c, type, ldc, strideC},                                                  \
                         type,                                                                     \
                         Batch::Strided,                                                           \
                         count});                                                                  \
    }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

EXPORT_PRODUCTS(H, __half, CUDA_R_16F)
EXPORT_PRODUCTS(S, float, CUDA_R_32F)
EXPORT_PRODUCTS(D, double, CUDA_R_64F)

cublasStatus_t cublasSgemmEx(cublasHandle_t handle, cublasOperation_t transa,
                             cublasOperation_t transb, int m, int n, int k, const float* alpha,
                             const void* a, cudaDataType aType, int lda, const void* b,
                             cudaDataType bType, int ldb, const float* beta, void* c,
                             cudaDataType cType, int ldc) {
    return multiply(__func__, handle,
                    {transa,
                     transb,
                     m,
                     n,
                     k,
                     alpha,
                     {a, aType, lda},
                     {b, bType, ldb},
                     beta,
                     {c, cType, ldc},
                     CUDA_R_32F});
}

cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                            cublasOperation_t transb, int m, int n, int k, const void* alpha,
                            const void* a, cudaDataType aType, int lda, const void* b,
                            cudaDataType bType, int ldb, const void* beta, void* c,
                            cudaDataType cType, int ldc, cublasComputeType_t type,
                            cublasGemmAlgo_t /*algorithm*/) {
    return multiply(__func__, handle,
                    {transa,
                     transb,
                     m,
                     n,
                     k,
                     alpha,
                     {a, aType, lda},
                     {b, bType, ldb},
                     beta,
                     {c, cType, ldc},
                     scalarTypeOf(type)});
}

cublasStatus_t cublasGemmBatchedEx(cublasHandle_t handle, cublasOperation_t transa,
                                   cublasOperation_t transb, int m, int n, int k, const void* alpha,
                                   const void* const* a, cudaDataType aType, int lda,
                                   const void* const* b, cudaDataType bType, int ldb,
                                   const void* beta, void* const* c, cudaDataType cType, int ldc,
                                   int count, cublasComputeType_t type,
                                   cublasGemmAlgo_t /*algorithm*/) {
    return multiply(__func__, handle,
                    {transa,
                     transb,
                     m,
                     n,
                     k,
                     alpha,
                     {static_cast<const void*>(a), aType, lda},
                     {static_cast<const void*>(b), bType, ldb},
                     beta,
                     {static_cast<const void*>(c), cType, ldc},
                     scalarTypeOf(type),
                     Batch::Table,
                     count});
}

cublasStatus_t cublasGemmStridedBatchedEx(cublasHandle_t handle, cublasOperation_t transa,
                                          cublasOperation_t transb, int m, int n, int k,
                                          const void* alpha, const void* a, cudaDataType aType,
                                          int lda, long long strideA, const void* b,
                                          cudaDataType bType, int ldb, long long strideB,
                                          const void* beta, void* c, cudaDataType cType, int ldc,
                                          long long strideC, int count, cublasComputeType_t type,
                                          cublasGemmAlgo_t /*algorithm*/) {
    return multiply(__func__, handle,
                    {transa,
                     transb,
                     m,
                     n,
                     k,
                     alpha,
                     {a, aType, lda, strideA},
                     {b, bType, ldb, strideB},
                     beta,
                     {c, cType, ldc, strideC},
                     scalarTypeOf(type),
                     Batch::Strided,
                     count});
}
}
