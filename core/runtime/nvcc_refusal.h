#pragma once

#include <cstdint>
#include <string_view>

// Clang and Strideview's header let through some code that nvcc 13 refuses. The compiler pass lists
// those places in the program, which reports them as it starts.

namespace strideview::runtime {

enum class RefusalReason : std::uint8_t {
    NoOverload,
    /// Older versions of nvcc accept it, so it is only a note.
    RemovedName,
    HostConstexprFunction,
    LibraryFunction,
    MathsArgument,
    HostConstant,
    HostConstexprArray,
    VariableLengthArray,
    ConstantAssigned,
    TooMuchConstantMemory,
    TooMuchSharedMemory,
    ParametersTooLarge,
    WarpSizeAsConstant,
    CollectiveWithoutHeader,
};

/// The pass builds this field by field.
struct NvccRefusal {
    const char* file;
    /// The name of the function or variable that it is about.
    const char* subject;
    /// Where the subject is declared. The file is null if that is not in the user's files.
    const char* declaringFile;
    std::uint64_t line;
    std::uint64_t declaringLine;
    std::uint64_t bytes;
    RefusalReason reason;
};

/// If a program compiles only with some leniency, this file in the build folder tells the pass why.
/// Each line has fields that tabs separate. They are either the number of a RefusalReason, a file,
/// a line and a subject, or `hostCallField` and the name of a host function that a __host__
/// __device__ function calls.
inline constexpr std::string_view lenienciesFile = "leniencies.tsv";
inline constexpr std::string_view hostCallField = "host";

} // namespace strideview::runtime
