#pragma once

#include "core/own_kernel/compilation.h"
#include "core/own_kernel/launch_plan.h"

namespace strideview {

/// What findings and traces call the host code.
inline constexpr const char* hostCodeName = "strideview-main.cu";

/// Where the host code finds the contents of its arrays.
struct DataFiles {
    /// The folder that is read unless the program's first argument names another.
    std::string folder{};
    /// Each file's name is this, the array's name and ".npy". Only the end of a file is read, so it
    /// may as well have no header.
    std::string prefix{};
    /// Small arrays are written into the code instead.
    bool embedsSmallArrays = false;
};

/// A main() that reads the arrays, allocates, uploads, launches, downloads and frees. It prints the
/// sum of the result, and writes its bytes to the file that its second argument names, if any.
struct HostProgram {
    std::string code;
    /// For each array of the plan, the file that is read for it, or an empty string.
    std::vector<std::string> files{};
    /// The variable that the result is downloaded into.
    std::string resultName{};
};

HostProgram hostProgramFor(const LaunchPlan& plan, const KernelText& text, const DataFiles& data);

/// One file that plain nvcc builds: the user's text with its own headers, and then the host code.
std::string wholeProgram(const CompiledKernels& compiled, const HostProgram& host);

} // namespace strideview
