#include "core/runtime/check/fault_reports.h"

#include "core/base/text.h"

#include <fmt/core.h>

namespace strideview::runtime {

Report callsNoDeviceFunction(std::string_view thread, bool toHost) {
    constexpr const char* onGpu =
        "The kernel fails, usually with cudaErrorInvalidPc, which the next "
        "waiting call and every later one return.";
    if (!toHost) {
        return {
            .kind = FindingKind::OutOfBounds,
            .title = "A kernel calls through a pointer to no function",
            .message = fmt::format("{} calls through a null or wild pointer.", thread),
            .why = "The pointer has never been set to a device function, or has been overwritten.",
            .onGpu = onGpu,
            .fix =
                "Set the pointer in device code, or in the definition of a __device__ variable."};
    }
    return {.kind = FindingKind::DeviceTouchesHost,
            .title = "A kernel calls through a pointer to a host function",
            .message = fmt::format("{} calls through a pointer that the host has taken.", thread),
            .why =
                "In host code, a function's name gives the address of the host's copy, even if the "
                "function is __host__ __device__. A GPU cannot run that code.",
            .onGpu = onGpu,
            .fix = "Keep the address in a __device__ variable and fetch it with "
                   "cudaMemcpyFromSymbol, or pass a functor or a __device__ lambda."};
}

Report callsHostFunction(std::string_view thread, std::string_view function) {
    return {
        .kind = FindingKind::DeviceTouchesHost,
        .title = "A kernel reaches a call of a host function",
        .message = fmt::format("{} calls {}, which is a host function.", thread, function),
        .why = "A __host__ __device__ function may name a host function, but a GPU has no code for "
               "it.",
        .onGpu = "nvcc warns at most. It leaves out the call and the code that leads to it, so the "
                 "results are wrong without any error.",
        .fix = fmt::format("Declare {} as __host__ __device__, or keep the call from the device "
                           "with #ifndef __CUDA_ARCH__.",
                           function)};
}

Report writesConstant(std::string_view thread, std::string_view variable) {
    return {
        .kind = FindingKind::ConstantWrite,
        .title = "A kernel writes constant memory",
        .message = fmt::format("{} writes into {}, which is __constant__.", thread, variable),
        .why = "Kernels can only read constant memory.",
        .onGpu = "Nothing is stored, and the kernel fails with cudaErrorLaunchFailure.",
        .fix = fmt::format(
            "Set {} from the host with cudaMemcpyToSymbol, or declare it __device__.", variable)};
}

Report overflowsStack(std::string_view thread, std::size_t depth, std::size_t stackBytes) {
    return {
        .kind = FindingKind::OutOfBounds,
        .title = "A recursion overflows a thread's stack",
        .message = fmt::format("{} is {} calls deep, and its stack has {}.", thread, grouped(depth),
                               counted(stackBytes, "byte")),
        .why = "Each call takes at least 8 bytes of the stack, and usually 16 or more.",
        .onGpu =
            "The kernel usually ends with cudaErrorIllegalAddress, which the next waiting call and "
            "every later one return.",
        .fix = "See that the recursion ends. If it does, turn it into a loop, or raise the limit "
               "before the launch with cudaDeviceSetLimit(cudaLimitStackSize, bytes)."};
}

} // namespace strideview::runtime
