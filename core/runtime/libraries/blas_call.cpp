#include "core/runtime/libraries/blas_call.h"

#include "core/base/text.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

std::string leadingNameOf(const BlasMatrix& matrix) {
    return std::string("ld") + static_cast<char>(matrix.name.front() - 'A' + 'a');
}

LibraryOperand scalarOperand(const char* name, const void* pointer, LibraryOperand::Use use,
                             std::size_t bytes) {
    return {name,
            pointer,
            use,
            bytes,
            1,
            {},
            "a single value, which cuBLAS looks for on the host unless cublasSetPointerMode has "
            "chosen CUBLAS_POINTER_MODE_DEVICE"};
}

} // namespace

LibraryStatus blasStatus(cublasStatus_t status) {
    return {status, cublasGetStatusName(status)};
}

std::set<cublasHandle_t>& blasHandles() {
    static auto& handles = *new std::set<cublasHandle_t>;
    return handles;
}

LibraryOperand BlasMatrix::operand(LibraryOperand::Use use, std::size_t elementBytes) const {
    return {std::string(name),
            pointer,
            use,
            elementBytes,
            static_cast<std::size_t>(rows),
            {{static_cast<std::size_t>(columns), static_cast<std::size_t>(leading)}},
            fmt::format(
                "{} of {} with {} = {}", counted(static_cast<std::size_t>(columns), "column"),
                counted(static_cast<std::size_t>(rows), "element"), leadingNameOf(*this), leading),
            leadingNameOf(*this)};
}

void checkLeading(LibraryCall& call, const BlasMatrix& matrix, cublasStatus_t status) {
    if (matrix.leading >= std::max(matrix.rows, 1)) {
        return;
    }
    const std::string name = leadingNameOf(matrix);
    const bool rowMajor = matrix.leading == matrix.columns;
    call.refuse(
        blasStatus(status),
        fmt::format(
            "{} is given {} = {}, but {} is stored with {} and {}, so {} must be at least {}.",
            call.function(), name, matrix.leading, matrix.name,
            counted(static_cast<std::size_t>(matrix.rows), "row"),
            counted(static_cast<std::size_t>(matrix.columns), "column"), name,
            std::max(matrix.rows, 1)),
        {name + " is too small",
         fmt::format("cuBLAS stores a matrix column by column, and {} is the distance from one "
                     "column to the next, like a pitch in elements.{}",
                     name,
                     rowMajor ? " The number of columns, which was passed, is that distance only "
                                "for the rows of a C array."
                              : ""),
         fmt::format("Pass {} for {}.{}", std::max(matrix.rows, 1), name,
                     rowMajor
                         ? " If the data is stored row by row, cuBLAS sees its transpose: exchange "
                           "the numbers of rows and columns, and in a product A and B too."
                         : "")});
}

void checkAtLeast(LibraryCall& call, const char* name, int value, int least) {
    if (value < least) {
        call.refuse(blasStatus(CUBLAS_STATUS_INVALID_VALUE),
                    fmt::format("{} is given {} = {}, which must be at least {}.", call.function(),
                                name, value, least),
                    {fmt::format("{} is too small", name),
                     "The library checks its sizes and distances before it does any work.",
                     "Check the order of the arguments, and whether an int has overflowed."});
    }
}

cublasStatus_t BlasCall::run(std::string_view function, cublasHandle_t handle,
                             const std::function<void(BlasCall&)>& work) {
    return static_cast<cublasStatus_t>(LibraryCall::run(function, [&](LibraryCall& library) {
        if (!blasHandles().contains(handle)) {
            library.refuseHandle(blasStatus(CUBLAS_STATUS_NOT_INITIALIZED), "handle",
                                 "cublasCreate");
        }
        BlasCall blas{library, *handle};
        work(blas);
    }));
}

void BlasCall::size(const char* name, int value) {
    call.number(name, value);
    checkAtLeast(call, name, value, 0);
}

void BlasCall::increment(const char* name, int value) {
    if (value == 0) {
        call.refuse(blasStatus(CUBLAS_STATUS_INVALID_VALUE),
                    fmt::format("{} is given {} = 0.", call.function(), name),
                    {fmt::format("{} is 0", name),
                     "It is the distance from one of the vector's elements to the next.",
                     "Pass 1 for a vector without gaps."});
    }
}

void BlasCall::choice(const char* name, unsigned value, unsigned count) {
    if (value >= count) {
        call.refuse(blasStatus(CUBLAS_STATUS_INVALID_VALUE),
                    fmt::format("{} is given {} = {}, which is none of the values that it takes.",
                                call.function(), name, value),
                    {fmt::format("{} is not valid", name),
                     "cuBLAS takes its own enumerations where BLAS takes letters such as 'N'.",
                     "Pass one of the CUBLAS_ constants of the parameter's type."});
    }
}

CBLAS_TRANSPOSE BlasCall::operation(const char* name, cublasOperation_t value) {
    choice(name, value, 3);
    call.word(value == CUBLAS_OP_N ? "N" : "T");
    return value == CUBLAS_OP_N ? CblasNoTrans : CblasTrans;
}

CBLAS_UPLO BlasCall::triangle(cublasFillMode_t value) {
    choice("uplo", value, 2);
    call.word(value == CUBLAS_FILL_MODE_LOWER ? "lower" : "upper");
    return value == CUBLAS_FILL_MODE_LOWER ? CblasLower : CblasUpper;
}

CBLAS_SIDE BlasCall::side(cublasSideMode_t value) {
    choice("side", value, 2);
    call.word(value == CUBLAS_SIDE_LEFT ? "left" : "right");
    return value == CUBLAS_SIDE_LEFT ? CblasLeft : CblasRight;
}

CBLAS_DIAG BlasCall::diagonal(cublasDiagType_t value) {
    choice("diag", value, 2);
    return value == CUBLAS_DIAG_UNIT ? CblasUnit : CblasNonUnit;
}

void BlasCall::matrices(std::initializer_list<BlasMatrix> all) {
    for (const BlasMatrix& given : all) {
        call.pointer(given.pointer);
        call.number(leadingNameOf(given), given.leading);
    }
    for (const BlasMatrix& given : all) {
        checkLeading(call, given);
    }
}

void BlasCall::queue() {
    call.queueIn(context.stream, blasStatus(CUBLAS_STATUS_EXECUTION_FAILED));
}

const std::byte* BlasCall::scalarAt(const char* name, const void* pointer, std::size_t bytes) {
    if (pointer == nullptr) {
        call.refuse(
            blasStatus(CUBLAS_STATUS_INVALID_VALUE),
            fmt::format("{} is given a null pointer for {}.", call.function(), name),
            {fmt::format("{} is a null pointer", name),
             "cuBLAS takes scalars by their addresses, so a plain 0 is taken for a null pointer.",
             "Put the value in a variable, and pass its address."});
    }
    const LibraryOperand operand = scalarOperand(name, pointer, Use::Read, bytes);
    TrackedAllocation* allocation = machine().session.scope.allocationAt(addressOf(pointer));
    if (context.pointerMode == CUBLAS_POINTER_MODE_HOST) {
        if (allocation != nullptr && !allocation->hostMayTouch()) {
            Report report = operandIsOnDevice(call.function(), operand, *allocation);
            report.fix = "Pass the address of a host variable, or call cublasSetPointerMode with "
                         "CUBLAS_POINTER_MODE_DEVICE first.";
            call.crash(std::move(report));
        }
        return call.onHost(operand);
    }
    if (allocation == nullptr ? isMapped(addressOf(pointer)) : !allocation->kernelMayTouch()) {
        Report report = operandIsOnHost(call.function(), operand, allocation);
        report.why = "The handle's pointer mode is CUBLAS_POINTER_MODE_DEVICE, so cuBLAS's kernels "
                     "read the scalars.";
        report.fix = "Call cublasSetPointerMode with CUBLAS_POINTER_MODE_HOST first, or keep the "
                     "value in device memory.";
        call.fault(std::move(report));
    }
    return call.onDevice(operand);
}

std::byte* BlasCall::resultAt(void* pointer, std::size_t bytes) {
    call.pointer(pointer);
    const LibraryOperand operand = scalarOperand("result", pointer, Use::Write, bytes);
    const TrackedAllocation* allocation = machine().session.memory.holding(addressOf(pointer));
    if (context.pointerMode == CUBLAS_POINTER_MODE_DEVICE) {
        return call.onDevice(operand);
    }
    // The result is fetched with a copy, which reaches device memory too.
    call.wait();
    return allocation != nullptr && !allocation->hostMayTouch() ? call.onDevice(operand)
                                                                : call.onHost(operand);
}

std::byte* BlasCall::vectorAt(std::string_view name, const void* pointer, int count, int step,
                              Use use, std::size_t elementBytes) {
    call.pointer(pointer);
    const auto elements = static_cast<std::size_t>(std::max(count, 0));
    const auto distance = static_cast<std::size_t>(std::abs(static_cast<long long>(step)));
    LibraryOperand operand{std::string(name),           pointer, use, elementBytes, elements, {},
                           counted(elements, "element")};
    if (distance != 1) {
        operand.run = 1;
        operand.axes = {{elements, distance}};
        operand.layout += fmt::format(" with inc{} = {}", name, step);
    }
    return call.onDevice(operand);
}

} // namespace strideview::runtime
