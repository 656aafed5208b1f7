#include "core/runtime/check/nvcc_reports.h"

#include "core/base/text.h"

#include <algorithm>
#include <fmt/core.h>
#include <sstream>

namespace strideview::runtime {
namespace {

struct RefusalWords {
    std::string message;
    std::string why;
    std::string fix;
};

RefusalWords missingOverload(std::string_view function) {
    const std::string message =
        fmt::format("{} has no overload for the types that it is given here.", function);
    if (function == "min" || function == "max") {
        return {
            message,
            "CUDA has it for two integers of one width, and for two floating-point numbers. Any "
            "other pair fits several overloads equally well.",
            "Cast one argument to the type of the other."};
    }
    if (function.starts_with("__ld")) {
        return {message,
                "CUDA has it for numbers, and for the vectors of two and four that take at most 16 "
                "bytes.",
                "Load the members one by one, or read through a const __restrict__ pointer."};
    }
    if (function.starts_with("__reduce")) {
        return {message, "CUDA has it only for integers of up to 32 bits.",
                "Reduce in a loop with __shfl_down_sync, or with cooperative_groups::reduce."};
    }
    return {message, "CUDA has it only for single numbers.",
            "Exchange the members one by one, and a pointer as an unsigned long long."};
}

RefusalWords libraryFunction(std::string_view function) {
    const bool hasOwn = function == "std::min" || function == "std::max";
    return {
        fmt::format("Device code calls {}, which is a host function.", function),
        "The standard library is not declared __device__, and nvcc makes no exception for its "
        "constexpr functions.",
        std::string(hasOwn ? "Call CUDA's own function, without std::"
                    : function.starts_with("std::numeric_limits")
                        ? "Use a macro such as FLT_MAX or INT_MAX, or a constexpr variable outside "
                          "the function"
                        : "Use plain arrays, structs and operators in device code") +
            ", or build with --expt-relaxed-constexpr."};
}

RefusalWords wordsFor(const NvccRefusal& refusal) {
    const std::string_view subject = refusal.subject;
    const std::string bytes = grouped(refusal.bytes);
    switch (refusal.reason) {
    case RefusalReason::NoOverload:
    case RefusalReason::RemovedName:
        break;
    case RefusalReason::HostConstexprFunction:
        return {
            fmt::format("Device code calls {}, which is constexpr but not __device__.", subject),
            "To nvcc it is a host function like any other.",
            fmt::format(
                "Declare {} as __host__ __device__, or build with --expt-relaxed-constexpr.",
                subject)};
    case RefusalReason::LibraryFunction:
        return libraryFunction(subject);
    case RefusalReason::MathsArgument:
        return {
            fmt::format("Device code calls {} with an integer, or with numbers of different types.",
                        subject),
            "The device has it for float and for double. The overload for other types is a host "
            "function.",
            "Cast the arguments, all to float or all to double."};
    case RefusalReason::HostConstant:
    case RefusalReason::HostConstexprArray:
        return {
            fmt::format("Device code uses {}, which is a variable of the host.", subject),
            "The device may use the value of a single constant, but may not index one or refer to "
            "it, because it is not in the device's memory.",
            fmt::format("Declare {} as __constant__ or __device__, or pass a copy.", subject)};
    case RefusalReason::VariableLengthArray:
        return {"Device code declares an array whose length is not a constant.",
                "nvcc has to know the size of a thread's arrays, and neither a variable nor "
                "warpSize is "
                "a constant expression.",
                "Give it a constant length that is large enough, or pass the length as a template "
                "argument."};
    case RefusalReason::ConstantAssigned:
        return {
            fmt::format("Device code assigns to {}, which is __constant__.", subject),
            "Kernels can only read constant memory.",
            fmt::format("Set {} from the host with cudaMemcpyToSymbol, or declare it __device__.",
                        subject)};
    case RefusalReason::TooMuchConstantMemory:
        return {fmt::format("The __constant__ variables take {} bytes, and {} is the largest.",
                            bytes, subject),
                "Together they may take 65,536 bytes.",
                fmt::format("Declare {} as __device__, or allocate it with cudaMalloc.", subject)};
    case RefusalReason::TooMuchSharedMemory:
        return {fmt::format("The __shared__ variables of {} take {} bytes.", subject, bytes),
                "Those with a fixed size may take 49,152 bytes in a kernel, on every GPU.",
                "Use smaller tiles, or an extern __shared__ array whose limit is raised with "
                "cudaFuncSetAttribute."};
    case RefusalReason::ParametersTooLarge:
        return {fmt::format("The parameters of {} take {} bytes.", subject, bytes),
                "A kernel's parameters may take 32,764 bytes, and a struct that is passed by value "
                "counts whole.",
                "Copy the data into device memory, and pass a pointer to it."};
    case RefusalReason::WarpSizeAsConstant:
        return {"warpSize is used where a constant is needed.",
                "It is a variable, whose value only the device knows.",
                "Define a constant of your own, such as constexpr int lanes = 32."};
    case RefusalReason::CollectiveWithoutHeader:
        return {
            fmt::format("{} is used without its header.", subject),
            "cooperative_groups.h declares neither the reductions and scans nor their operators.",
            "Include <cooperative_groups/reduce.h> or <cooperative_groups/scan.h>."};
    }
    return missingOverload(subject);
}

} // namespace

Report nvccRefuses(const NvccRefusal& refusal) {
    RefusalWords words = wordsFor(refusal);
    return {.kind = FindingKind::NvccRefuses,
            .severity = Severity::Warning,
            .title = "nvcc will not build this line",
            .message = std::move(words.message),
            .why = std::move(words.why),
            .onGpu = "nvcc 13 stops with an error. Only the simulated device runs the program.",
            .fix = std::move(words.fix)};
}

Place hostDeclarationOf(std::string_view array, const std::vector<SourceFile>& files) {
    const std::string subscripted = fmt::format(" {}[", array);
    Place found;
    for (const SourceFile& file : files) {
        std::istringstream text(file.text);
        std::string line;
        for (std::uint32_t number = 1; std::getline(text, line); ++number) {
            const std::size_t name = line.find(subscripted);
            const std::string before = line.substr(0, name);
            if (name == std::string::npos || before.find("constexpr") == std::string::npos ||
                before.find('=') != std::string::npos) {
                continue;
            }
            // A word in capitals may be a macro for __device__.
            if (before.find("__") != std::string::npos ||
                std::ranges::adjacent_find(before, [](char first, char second) {
                    return std::isupper(first) != 0 && std::isupper(second) != 0;
                }) != before.end()) {
                return {};
            }
            found = {file.name.c_str(), number};
        }
    }
    return found;
}

bool sourceBearsOut(const NvccRefusal& refusal, std::string_view line,
                    std::string_view declaration) {
    const std::string subject = refusal.subject;
    const auto has = [](std::string_view text, std::string_view part) {
        return text.find(part) != std::string_view::npos;
    };
    switch (refusal.reason) {
    case RefusalReason::HostConstexprFunction:
        // A specialisation may have __device__ from its template.
        return has(declaration, "constexpr") && !has(declaration, "template <>") &&
               !has(declaration, "template<>");
    case RefusalReason::HostConstexprArray:
        return !declaration.empty();
    case RefusalReason::LibraryFunction:
        // After `using namespace std`, nvcc still prefers CUDA's own min and max.
        return (subject != "std::min" && subject != "std::max") || has(line, subject);
    case RefusalReason::ConstantAssigned:
        // A store through a pointer or a cast passes.
        return has(line, subject) && !has(line, "&" + subject) && !has(line, "&)") &&
               !has(line, "_cast") && !has(line, "& ");
    default:
        return true;
    }
}

} // namespace strideview::runtime
